// Follows scores.json and draws its tables. It is ES5, for old smart TVs. Whatever comes from the
// hub is put on the page as a text node, or checked to be a colour.
(function () {
  "use strict";

  var POLL_MS = 700, TIMEOUT_MS = 5000, OFFLINE_MS = 6000;
  var PAGE_MS = 10000, FRESH_MS = 90000, RECORD_MS = 12000;
  var UNNAMED = "---", ROWS = 10;
  var CARD_REMS = 21, CARD_REMS_MAX = 32, CARD_HEIGHT_REMS = 24.7, HEAD_REMS = 5.8;

  // Until the hub's cabinet has sent its own.
  var COLOURS = {ink: "#1f1a3c", board: "#463a86", row: "#352b6b", paper: "#ffffff",
                 cream: "#fff1cf", gold: "#ffc53d", mint: "#58c9a5", dim: "#b9aee8"};
  var WORDS = {"live-scores": "LIVE SCORES", "all-time": "ALL TIME", "today": "TODAY",
               "no-scores": "NO SCORES YET", "new-record": "NEW RECORD!",
               "best-today": "BEST TODAY!", "not-connected": "NOT CONNECTED"};

  var look = {}, lookVersion = "", version = "", tables = null;
  var fresh = {}, records = {}; // when each row stops being new, and each table's record
  var firstShown = 0, turnedAt = now(), heardAt = now(), drawn = "";
  var sheet = document.styleSheets[0], ownRules = sheet.cssRules.length;

  function now() {
    return new Date().getTime();
  }

  function get(object, key) {
    return object && Object.prototype.hasOwnProperty.call(object, key) ? object[key] : undefined;
  }

  function word(name) {
    var text = get(look.words, name);
    return text === undefined ? get(WORDS, name) : text;
  }

  function colour(value, otherwise) {
    return /^#[0-9a-f]{6}$/.test(value) ? value : otherwise;
  }

  function themed(name) {
    return colour(get(look.colours, name), COLOURS[name]);
  }

  function add(parent, tag, className, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.className = className;
    if (text !== undefined)
      element.appendChild(document.createTextNode(text));
    return element;
  }

  function setText(id, text) {
    document.getElementById(id).textContent = text;
  }

  function outline(ink) {
    var shadows = ["0 .16em " + ink, ".06em .14em " + ink, "-.06em .14em " + ink];
    for (var i = 0; i < 16; i++)
      shadows.push((0.09 * Math.cos(i * Math.PI / 8)).toFixed(3) + "em " +
                   (0.09 * Math.sin(i * Math.PI / 8)).toFixed(3) + "em " + ink);
    return shadows.join(",");
  }

  function applyLook() {
    var ink = themed("ink"), gold = themed("gold");
    var rules = [
      "body {color:" + themed("paper") + "}",
      ".outlined {text-shadow:" + outline(ink) + "}",
      "#sign, .ribbon, .board {border-color:" + ink + "}",
      ".board {background-color:" + themed("board") + "}",
      ".caption {color:" + themed("cream") + "}",
      ".odd td {background-color:" + themed("row") + "}",
      ".podium, .record .caption, .notice {color:" + gold + "}",
      ".place, .empty {color:" + themed("dim") + "}",
      ".fresh td {background-color:" + themed("paper") + "; color:" + ink + "}",
      ".first td {background-color:" + gold + "; color:" + ink + "}",
      ".notice, #offline {background-color:" + ink + "}"
    ];
    while (sheet.cssRules.length > ownRules)
      sheet.deleteRule(ownRules);
    rules.forEach(function (rule) {
      sheet.insertRule(rule, sheet.cssRules.length);
    });

    document.documentElement.lang = look.language || "en";
    document.title = word("live-scores");
    setText("title", word("live-scores"));
    setText("sign", "");
    if (look.logo) {
      var sign = document.getElementById("sign"), image = add(sign, "img", "");
      image.alt = "";
      image.src = "data:image/png;base64," + look.logo.png;
      sign.style.backgroundColor = colour(look.logo.ground, "#ffffff");
    }
  }

  // As "Normal, Lives: 3", from "normal,lives=3".
  function rulesInWords(rules) {
    return rules.split(",").map(function (rule) {
      var parts = rule.split("=");
      var pattern = word((parts.length > 1 ? "rule-" : "choice-") + parts[0]);
      return pattern === undefined ? rule : pattern.split("{1}").join(parts[1]);
    }).join(", ");
  }

  function tableId(table) {
    return JSON.stringify([table.game, table.level, table.rules, table.span]);
  }

  // A row stays the same when its name is entered or hidden. Equal scores are told apart by order.
  function rowId(table, index) {
    var score = table.rows[index].score, equals = 0;
    while (equals < index && table.rows[index - equals - 1].score === score)
      equals++;
    return JSON.stringify([table.game, table.level, table.rules, score, equals]);
  }

  function isRecent(times, id) {
    return times[id] > now();
  }

  function drawRow(body, table, index) {
    var row = table.rows[index], classes = index % 2 ? [] : ["odd"];
    if (!row)
      classes.push("empty");
    else if (index === 0)
      classes.push("first");
    else if (isRecent(fresh, rowId(table, index)))
      classes.push("fresh");
    else if (index < 3)
      classes.push("podium");
    var line = add(body, "tr", classes.join(" "));
    add(line, "td", "place", index + 1);
    add(line, "td", "name", row ? row.name : UNNAMED);
    add(line, "td", row && row.continued ? "score continued" : "score", row ? row.score : "");
  }

  function drawCard(parent, table, screen) {
    var game = get(look.games, table.game) || {}, isRecord = isRecent(records, tableId(table));
    var card = add(parent, "div", isRecord ? "card record" : "card");
    card.style.width = screen.cardRems - 1 + "rem";
    var ribbon = add(card, "h2", "ribbon outlined", game.title || table.game.toUpperCase());
    ribbon.style.backgroundColor = colour(game.accent, themed("gold"));

    var cheer = table.span === "today" ? "best-today" : "new-record";
    var caption = [word(isRecord ? cheer : table.span)];
    if (table.level)
      caption.push(get(game.levels, table.level) || table.level);
    if (table.twin)
      caption.push(rulesInWords(table.rules));
    var board = add(card, "div", "board");
    add(board, "p", "caption", caption.join(" \u00b7 "));
    var body = add(add(board, "table", ""), "tbody", "");
    for (var i = 0; i < (screen.isTv ? ROWS : table.rows.length); i++)
      drawRow(body, table, i);
  }

  // Nobody scrolls a TV, so a large screen shows as many tables as fit, and turns the page.
  function measure() {
    var width = window.innerWidth, height = window.innerHeight;
    if (Math.min(width, height) < 520 || (width < height && "ontouchstart" in window))
      return {isTv: false, rem: Math.min(width / (CARD_REMS + 0.5), 19), cards: Infinity,
              cardRems: CARD_REMS};
    var isTall = width < height;
    var fit = isTall ? 2 : Math.round(width / height * (HEAD_REMS + CARD_HEIGHT_REMS) / CARD_REMS);
    var across = Math.max(1, Math.min(fit, tables.length));
    var down = isTall && tables.length > across ? 2 : 1;
    var rem = Math.min(height / (HEAD_REMS + down * CARD_HEIGHT_REMS),
                       width / (Math.max(across * CARD_REMS, 28) + 1.5));
    return {isTv: true, rem: rem, cards: across * down,
            cardRems: Math.min(CARD_REMS_MAX, (width / rem - 1.5) / across)};
  }

  function shrinkToFit(element) {
    var size = parseFloat(getComputedStyle(element).fontSize);
    for (var share = 0.9; share > 0.45 && element.scrollWidth > element.clientWidth; share -= 0.1)
      element.style.fontSize = size * share + "px";
  }

  function draw() {
    var screen = measure();
    if (now() - turnedAt > PAGE_MS) {
      turnedAt = now();
      firstShown += screen.cards;
    }
    if (!(firstShown < tables.length))
      firstShown = 0;
    // The last page is filled up with the tables before it.
    var first = Math.max(0, Math.min(firstShown, tables.length - screen.cards));
    [fresh, records].forEach(function (times) {
      Object.keys(times).forEach(function (id) {
        if (!isRecent(times, id))
          delete times[id];
      });
    });
    var state = JSON.stringify([version, screen, first, fresh, records]);
    if (state === drawn)
      return;
    drawn = state;

    document.documentElement.className = screen.isTv ? "tv" : "";
    document.documentElement.style.fontSize = screen.rem + "px";
    var parent = document.getElementById("tables");
    setText("tables", "");
    if (!tables.length)
      add(parent, "p", "notice", word("no-scores"));
    tables.slice(first, first + screen.cards).forEach(function (table) {
      drawCard(parent, table, screen);
    });
    [].forEach.call(document.querySelectorAll(".name, .caption, .ribbon"), shrinkToFit);
  }

  // Marks the rows that were not there before, and turns to a table that has a new leader.
  function noteNews(latest) {
    var names = {};
    tables.forEach(function (table) {
      table.rows.forEach(function (row, place) {
        names[rowId(table, place)] = row.name;
      });
    });
    latest.forEach(function (table, index) {
      table.rows.forEach(function (row, place) {
        var id = rowId(table, place);
        var justNamed = isRecent(fresh, id) && names[id] === UNNAMED && row.name !== UNNAMED;
        if (id in names && !justNamed)
          return;
        fresh[id] = now() + FRESH_MS;
        if (place === 0) {
          records[tableId(table)] = now() + RECORD_MS;
          firstShown = index;
          turnedAt = now();
        }
      });
    });
  }

  // Calls `done` with the answer, or null if nothing has changed, or undefined if it failed.
  function fetchJson(url, done) {
    var request = new XMLHttpRequest();
    var timer = setTimeout(function () {
      request.abort();
    }, TIMEOUT_MS);
    request.onreadystatechange = function () {
      if (request.readyState !== 4)
        return;
      clearTimeout(timer);
      var answer;
      try {
        answer = request.status === 204 ? null : JSON.parse(request.responseText);
      } catch (cutShort) {
        answer = undefined;
      }
      done(answer);
    };
    request.open("GET", url);
    request.send();
  }

  function take(scores) {
    setTimeout(poll, POLL_MS);
    if (scores !== undefined)
      heardAt = now();
    setText("offline", now() - heardAt > OFFLINE_MS ? word("not-connected") : "");
    if (scores) {
      // A hub that has just started has no tables yet, and those that then come are not new.
      if (tables && tables.length)
        noteNews(scores.tables);
      tables = scores.tables;
      version = scores.version;
    }
    if (tables)
      draw();
  }

  function poll() {
    fetchJson("scores.json?have=" + version, function (scores) {
      if (!scores || scores.look === lookVersion)
        return take(scores);
      fetchJson("look.json", function (latest) {
        if (!latest)
          return take(undefined);
        look = latest;
        lookVersion = scores.look;
        applyLook();
        take(scores);
      });
    });
  }

  applyLook();
  window.onresize = function () {
    if (tables)
      draw();
  };
  poll();
})();
