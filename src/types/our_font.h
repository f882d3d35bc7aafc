// The font of the screens and of the hub's web page, from the package fonts-dosis.
#pragma once

#define OUR_FONT "/usr/share/fonts/opentype/dosis/Dosis-ExtraBold.otf"
