<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="20" tileheight="40" tilecount="1" columns="0">
 <tile id="3" type="Tree">
  <properties>
   <property name="height" type="int" value="7"/>
   <property name="leaf" value="green"/>
  </properties>
  <image width="20" height="40" source="tree.png"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="28" width="12" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
