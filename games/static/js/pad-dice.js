// The pad with dice: steps that are tapped, or one line. pad.js hands it the taps and keys.
(function () {
  "use strict";
  const { GAP, OPERATIONS, Way } = padParts;
  const DOUBLE_TAP_MS = 400;
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

  padParts.dice = class {
    constructor(pad, kept) {
      const { dataset } = pad.form;
      this.pad = pad;
      this.codes = dataset.codes.match(/\d+/g);
      this.everyDie = "everyDie" in dataset;
      this.stepsOnly = "stepsOnly" in dataset;
      this.signs = pad.all("[data-sign]").map((key) => key.value);
      this.way = new Way(pad.all("[data-number]").map((die) => die.value), kept);
      this.line = pad.one(".pad-line");
      this.line.value = kept.line || "";
      this.selectGap();
      this.typing = kept.typing ?? "typing" in dataset;
      // The steps that the line was last turned into.
      this.lineAsSteps = kept.lineAsSteps;
      // The digits of a number that is being picked by keyboard.
      this.spelt = "";
      // The line as it was when it was checked and ended in a true result.
      this.checkedLine = kept.checkedLine;
      this.line.addEventListener("beforeinput", ({ data }) => this.beginStep(padParts.plain(data || "")));
      this.line.addEventListener("input", (event) => {
        const plain = padParts.plain(this.line.value);
        if (!event.isComposing && plain !== this.line.value) this.line.value = plain;
        pad.changed();
      });
    }

    draft() {
      const { way, typing, lineAsSteps, checkedLine } = this;
      return { steps: way.steps, now: way.now, line: this.line.value, typing, lineAsSteps, checkedLine };
    }

    work() {
      const { way, typing } = this;
      return { steps: typing ? this.line.value : way.text(), typing, pending: !typing && this.phase() === "result" ? way.pending() : "" };
    }

    answer() {
      return this.typing ? { answer: padParts.plain(this.line.value), tapped: "0" } : { answer: this.way.answer(), tapped: "1" };
    }

    phase() {
      const { way } = this;
      const { now } = way;
      if (this.typing) return "line";
      if (now.b !== undefined) return way.isBackwards() && !this.pad.markFor(now.sign) ? "order" : "result";
      if (way.steps.length && way.left().length === 1) return "stuck";
      if (now.sign) return "second";
      if (now.a === undefined) return way.steps.length ? "onward" : "first";
      return !this.everyDie && this.codes && this.codes.includes(way.dice[now.a]) ? "single" : "sign";
    }

    isReady() {
      const { now, dice } = this.way;
      const phase = this.phase();
      if (phase === "line") return this.line.value.trim() !== "";
      return padNumbers.isComplete(now.result || "") || ["single", "order"].includes(phase) || (phase === "sign" && !this.codes && now.a < dice.length);
    }

    // Deals with ✓ here, unless it is for the server: a slip, a line, or a way that may be the answer.
    settle() {
      const { way } = this;
      const phase = this.phase();
      if (phase === "order") return this.swap(), true;
      // 24/2 is not worked out yet. This says nothing on whether it is true.
      const { result } = way.now;
      if (result?.includes(padNumbers.BAR) && padNumbers.isWhole(padNumbers.lowest(result))) return this.pad.nudge(this.pad.form.dataset.whole), true;
      if (phase !== "result" || !this.codes || !way.holds()) return false;
      if (this.codes.includes(way.now.result) && !(this.everyDie && way.left().length > 2)) return false;
      const step = way.written(way.now);
      this.judged(true);
      site.announce(`${step}. ${this.pad.form.dataset[this.phase()]}`);
      return true;
    }

    judged(holds, { slipped, wrongSign, afresh } = {}) {
      const { way, line } = this;
      if (afresh) {
        Object.assign(way, { steps: [], now: {} });
        line.value = "";
      }
      this.spelt = "";
      this.checkedLine = this.typing && !slipped && /=\s*\d+\s*$/.test(line.value) ? line.value : undefined;
      if (this.phase() !== "result") return;
      if (holds) way.keep();
      else if (wrongSign) Object.assign(way, { steps: [], now: { a: (way.steps[0] || way.now).a } });
      else way.now.result = "";
    }

    // A number after a checked result begins the next step. A sign goes on from that result.
    beginStep(text) {
      const { value, selectionStart } = this.line;
      if (value !== this.checkedLine || selectionStart < value.length || !/^[\d(]/.test(text)) return;
      this.line.setRangeText("; ", value.length, value.length, "end");
    }

    fill(result) {
      if (this.phase() === "result") this.way.now.result = result;
    }

    tap(button) {
      const is = (kind) => kind in button.dataset;
      this.spelt = "";
      if (is("mode")) this.setTyping(!this.typing);
      else if (is("undo")) this.undo();
      else if (this.typing) this.type(button.value, is("number"));
      else if (is("swap")) this.swap();
      else if (is("number")) this.tapNumber(Number(button.dataset.number));
      else if (is("sign")) this.sign(button.value);
      else this.digit(button.value);
    }

    // True if the key was for the pad.
    press(key) {
      const phase = this.phase();
      const sign = this.signs.find((shown) => OPERATIONS[shown] === OPERATIONS[key]);
      const mark = this.pad.markFor(key);
      const spelt = this.spelt;
      this.spelt = "";
      if (key === "Backspace") {
        if (!spelt || this.isPicked(spelt)) this.undo();
      } else if (phase === "line" ? /^\S$/.test(key) : !this.stepsOnly && (key === "(" || (phase === "first" && /^[\d[]$/.test(key)))) {
        if (!this.typing) this.setTyping(true);
        this.line.focus();
        this.type(sign || key);
      } else if (mark && (spelt || phase === "second") && this.spell(spelt + mark)) return true;
      else if (sign) this.sign(sign);
      else if (!/^\d$/.test(key)) return key === "=" || (key === " " && spelt !== "");
      else if (spelt && this.spell(spelt + key)) return true;
      else if (this.way.now.b !== undefined || phase === "stuck" || !this.spell(key)) this.digit(key);
      return true;
    }

    isPicked(value) {
      const { a, sign, b } = this.way.now;
      const place = sign ? b : a;
      return place !== undefined && this.way.valueAt(place) === value;
    }

    // Picks the number with these digits, or waits for the rest of one that begins with them.
    spell(digits) {
      const { way } = this;
      const slot = way.now.sign ? "b" : "a";
      const free = way.left().filter((place) => slot === "a" || place !== way.now.a).reverse();
      if (!digits || !free.some((place) => way.valueAt(place).startsWith(digits))) return false;
      way.now[slot] = free.find((place) => way.valueAt(place) === digits);
      way.now.result = "";
      this.spelt = digits;
      return true;
    }

    tapNumber(place) {
      const { now } = this.way;
      const again = this.lastPick && this.lastPick.place === place && Date.now() - this.lastPick.at < DOUBLE_TAP_MS;
      this.lastPick = { place, at: Date.now() };
      if (this.phase() === "stuck") return this.pad.nudge();
      if (again && [now.a, now.b].includes(place)) return;
      if (place === now.a) this.way.now = {};
      else if (!now.sign) now.a = place;
      else Object.assign(now, { b: place === now.b ? undefined : place, result: "" });
    }

    sign(sign) {
      const { now } = this.way;
      // While the result is due, − and ÷ do what the key that looks like them does.
      const mark = this.phase() === "result" && this.pad.markFor(sign);
      if (mark === padNumbers.MINUS || (mark && now.result)) return this.digit(mark);
      if (this.phase() === "onward") now.a = this.way.left().pop();
      if (now.a === undefined) this.pad.nudge();
      else Object.assign(now, { sign, result: "" });
    }

    digit(digit) {
      const { now } = this.way;
      if (this.phase() === "result") now.result = padParts.withDigit(now.result, digit);
      else this.pad.nudge();
    }

    swap() {
      const { now } = this.way;
      this.spelt = "";
      [now.a, now.b] = [now.b, now.a];
    }

    // Two dice in a row stay two numbers, so that the verdict can ask for the sign between them.
    type(text, isDie) {
      this.beginStep(text);
      const { selectionStart: start, selectionEnd: end, value } = this.line;
      this.line.setRangeText((isDie && /\d/.test(value[start - 1]) ? " " : "") + text, start, end, "end");
      if (text in OPERATIONS && value.slice(start, end) === GAP) {
        this.line.setSelectionRange(this.line.value.length, this.line.value.length);
        this.selectGap();
      }
    }

    undo() {
      const { steps, now } = this.way;
      if (this.typing) {
        const { selectionStart: start, selectionEnd: end } = this.line;
        this.line.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
      } else if (now.result) now.result = now.result.slice(0, -1);
      else if (now.b !== undefined) delete now.b;
      else if (now.sign) delete now.sign;
      else if (now.a !== undefined) delete now.a;
      else steps.pop();
    }

    setTyping(typing) {
      this.typing = typing;
      this.line.hidden = !typing;
      if (!typing) {
        if (this.line.value !== this.way.line()) this.way = Way.fromLine(this.line.value, this.way, this.signs);
        this.lineAsSteps = this.way.line();
        return;
      }
      this.line.focus();
      // A line may hold more than its steps could, so it is kept while they are unchanged.
      if (this.way.line() !== this.lineAsSteps) this.line.value = this.way.line();
      this.selectGap();
    }

    selectGap() {
      const gap = this.line.value.indexOf(GAP);
      if (gap >= 0) this.line.setSelectionRange(gap, gap + 1);
    }

    drawResults() {
      const { pad, way } = this;
      const buttons = pad.all(".pad-number.made");
      const stale = buttons.findIndex((button, index) => button.value !== way.steps[index]?.result);
      if (stale >= 0) buttons.splice(stale).forEach((button) => button.remove());
      way.steps.slice(buttons.length).forEach((step, index) => {
        const button = made("button", { type: "button", className: "pad-number made", value: step.result });
        button.dataset.number = way.dice.length + buttons.length + index;
        padNumbers.draw(button.appendChild(made("span", { className: "die gem" })).appendChild(made("b")), step.result);
        pad.one(".pad-numbers").append(button);
      });
      pad.one(".pad-steps").replaceChildren(...(this.typing ? [] : way.steps).map((step) => made("li", { textContent: way.written(step) })));
    }

    draw() {
      const { pad, way, typing } = this;
      const { now } = way;
      const phase = this.phase();
      const left = way.left();
      this.drawResults();
      for (const button of pad.all("[data-number]")) {
        const place = Number(button.dataset.number);
        button.hidden = typing ? place >= way.dice.length : !left.includes(place);
        button.setAttribute("aria-pressed", !typing && (place === now.a || place === now.b));
      }
      const next = { first: 0, onward: 0, sign: 1, second: 2, result: 3 }[phase];
      const shown = (place, box) => (place !== undefined ? way.valueAt(place) : box === next ? this.spelt : "");
      const boxes = [shown(now.a, 0), now.sign || "", shown(now.b, 2), now.result || ""];
      pad.all(".pad-work span").forEach((box, index) => {
        padNumbers.draw(box, boxes[index]);
        box.classList.toggle("next", index === next);
      });
      pad.all("[data-bracket]").forEach((key) => (key.hidden = !typing));
      if (pad.markKey) pad.markKey.hidden = typing;
      pad.one("[data-swap]").hidden = phase !== "order";
      pad.one(".pad-work").hidden = typing;
      this.line.hidden = !typing;
      this.line.readOnly = pad.busy;
      pad.all("[data-mode] > *").forEach((face, index) => (face.hidden = typing === !index));
    }

    // The part of the pad to tap next.
    next() {
      return { first: "numbers", line: "numbers", onward: "numbers", second: "numbers", sign: "signs", result: "keys" }[this.phase()] || "";
    }

    takesDigits() {
      return ["line", "result"].includes(this.phase());
    }
  };
})();
