// The calculation pad (games/_pad.html). It only collects: the pupil calculates and the server judges.
(function () {
  "use strict";
  const LONGEST_RESULT = 5;
  const DOUBLE_TAP_MS = 400;
  const TYPED_SIGNS = { "+": "+", "-": "−", "*": "×·", x: "×·", "/": "÷:", ":": "÷:" };
  let pad = null;

  // Storage can be full or switched off; the pad then merely forgets on a reload.
  function stored(key, value) {
    try {
      if (value === undefined) return JSON.parse(sessionStorage.getItem(key));
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch (error) {}
    return null;
  }

  class Pad {
    constructor(form) {
      this.form = form;
      this.one = (selector) => form.querySelector(selector);
      this.all = (selector) => Array.from(form.querySelectorAll(selector));
      this.dice = this.all("[data-number]").map((button) => button.value);
      this.codes = form.dataset.codes.match(/\d+/g);
      this.line = this.one(".pad-line");
      this.key = `pad:${form.dataset.draft}:${this.dice}`;
      // Numbers go by place: first the dice, then the result of each step.
      const kept = stored(this.key);
      this.state = kept || { steps: [], now: {}, line: "", typing: "typing" in form.dataset };
      this.line.value = this.state.line;
      form.classList.toggle("rolling", !kept);
      form.addEventListener("click", (event) => this.tap(event.target.closest("button")));
      form.addEventListener("submit", (event) => event.preventDefault());
      form.addEventListener("pad:judged", (event) => this.judged(event.detail.holds));
      form.addEventListener("htmx:afterRequest", ({ detail }) => {
        if (!site.isOutage(detail.xhr.status)) this.setBusy(false);
      });
      // An empty reply still holds a line break, which would hide the coach's line.
      form.addEventListener("htmx:afterSwap", ({ target }) => target.children.length || (target.textContent = ""));
      this.line.addEventListener("input", () => this.changed());
      this.draw();
    }

    valueAt(place) {
      return place < this.dice.length ? this.dice[place] : this.state.steps[place - this.dice.length].result;
    }

    written(step) {
      return `${this.valueAt(step.a)} ${step.sign} ${this.valueAt(step.b)} = ${step.result}`;
    }

    isSpent(place) {
      return this.state.steps.some((step) => step.a === place || step.b === place);
    }

    feeding(step) {
      const before = [step.a, step.b].map((place) => this.state.steps[place - this.dice.length]);
      return before.filter(Boolean).flatMap((each) => this.feeding(each)).concat(step);
    }

    answer() {
      const { steps, now, typing } = this.state;
      if (typing) return this.line.value;
      if (now.b === undefined) return this.valueAt(now.a);
      // The checker reads a number as a result before a die, so a result that could be mistaken stays out.
      const fed = this.feeding(now);
      const dice = fed.flatMap((step) => [this.dice[step.a], this.dice[step.b]]);
      const mistakable = steps.some((step) => !fed.includes(step) && dice.includes(step.result));
      return (mistakable ? fed : steps.concat(now)).map((step) => this.written(step)).join("; ");
    }

    stepsSoFar() {
      return this.state.typing ? this.line.value : this.state.steps.map((step) => this.written(step)).join("; ");
    }

    phase() {
      const { steps, now, typing } = this.state;
      if (typing) return "line";
      // The keypad has no minus and no fractions, so such a step could only go wrong.
      if (now.b !== undefined) return "−÷:".includes(now.sign) && this.valueAt(now.a) - this.valueAt(now.b) < 0 ? "order" : "result";
      if (now.sign) return "second";
      if (now.a === undefined) return !steps.length ? "first" : steps.length + 1 < this.dice.length ? "onward" : "stuck";
      return this.codes && this.codes.includes(this.dice[now.a]) ? "single" : "sign";
    }

    tap(button) {
      if (!button || this.busy) return;
      const is = (kind) => kind in button.dataset;
      if (is("check")) return this.check();
      if (is("mode")) this.setTyping(!this.state.typing);
      else if (this.state.typing) this.type(is("undo") ? null : button.value);
      else if (is("undo")) this.undo();
      else if (is("number")) this.pick(Number(button.dataset.number));
      else if (is("sign")) this.sign(button.value);
      else this.digit(button.value);
      this.changed();
    }

    press(event) {
      if (this.busy) return;
      const { key } = event;
      const phase = this.phase();
      // After a click the focus stays on a key, but Enter then means "check".
      const onButton = event.target.closest("button, a, summary") && (this.tabbed || !this.form.contains(event.target));
      if (key === "Tab") this.tabbed = true;
      if (key === "Enter" && !onButton) {
        event.preventDefault();
        return this.check();
      }
      if (event.target === this.line) return;
      const sign = this.all("[data-sign]").find((button) => (TYPED_SIGNS[key] || "").includes(button.value));
      const number = this.all("[data-number]").reverse().find((button) => button.value === key && this.isFree(Number(button.dataset.number)));
      if (phase === "line" ? /^(\S|Backspace)$/.test(key) : phase === "first" && /^[\d([]$/.test(key)) {
        this.setTyping(true);
        this.type(key === "Backspace" ? null : key);
      } else if (key === "Backspace") this.undo();
      else if (phase === "result" && /^\d$/.test(key)) this.digit(key);
      else if (sign) this.sign(sign.value);
      else if (number && phase !== "order") this.pick(Number(number.dataset.number));
      else return;
      event.preventDefault();
      this.tabbed = false;
      this.changed();
    }

    isFree(place) {
      return !this.isSpent(place) && place !== this.state.now.a;
    }

    pick(place) {
      const { now } = this.state;
      const again = this.lastPick && this.lastPick.place === place && Date.now() - this.lastPick.at < DOUBLE_TAP_MS;
      this.lastPick = { place, at: Date.now() };
      if (this.isSpent(place) || (again && [now.a, now.b].includes(place))) return;
      if (place === now.a) this.state.now = {};
      else if (!now.sign) now.a = place;
      else Object.assign(now, { b: place === now.b ? undefined : place, result: "" });
    }

    sign(sign) {
      const { steps, now } = this.state;
      if (this.phase() === "onward") now.a = this.dice.length + steps.length - 1;
      if (now.a === undefined) this.nudge();
      else Object.assign(now, { sign, result: "" });
    }

    digit(digit) {
      const { now } = this.state;
      if (this.phase() !== "result") this.nudge();
      else if (now.result.length < LONGEST_RESULT) now.result = String(Number(now.result + digit));
    }

    type(text) {
      const { selectionStart: start, selectionEnd: end } = this.line;
      const from = text === null && start === end ? Math.max(start - 1, 0) : start;
      this.line.setRangeText(text || "", from, end, "end");
    }

    undo() {
      const { steps, now } = this.state;
      if (now.result) now.result = now.result.slice(0, -1);
      else if (now.b !== undefined) delete now.b;
      else if (now.sign) delete now.sign;
      else if (now.a !== undefined) delete now.a;
      else if (steps.pop()) this.markHint(steps.length ? "" : "undone");
    }

    setTyping(typing) {
      this.state.typing = typing;
      this.line.hidden = !typing;
      if (typing) this.line.focus();
    }

    check() {
      const { now } = this.state;
      const phase = this.phase();
      const lone = phase === "single" || (phase === "sign" && !this.codes && now.a < this.dice.length);
      if (!(phase === "line" ? this.line.value.trim() : now.result || lone)) return this.nudge();
      this.setBusy(true);
      htmx.trigger(this.form, "pad:send");
    }

    setBusy(busy) {
      this.busy = busy;
      this.line.readOnly = busy;
      this.form.setAttribute("aria-busy", busy);
    }

    judged(holds) {
      const { steps, now } = this.state;
      this.setBusy(false);
      if (this.phase() !== "result") return;
      if (holds) {
        steps.push(now);
        this.state.now = {};
        this.markHint("moved-on");
        site.announce(`${this.written(now)}. ${this.form.dataset[this.phase()]}`);
      } else now.result = "";
      this.draw();
    }

    // Parts of a hint speak of the steps as they were when it was asked for.
    markHint(since) {
      const hint = document.querySelector(".hint");
      if (hint) hint.dataset.since = since;
    }

    nudge() {
      const coach = this.one(".pad-coach");
      coach.classList.remove("nudged");
      coach.getBoundingClientRect(); // restarts the animation
      coach.classList.add("nudged");
      site.announce(coach.textContent);
    }

    changed() {
      this.one("#verdict").textContent = "";
      this.draw();
    }

    drawResults() {
      const { steps } = this.state;
      const buttons = this.all(".pad-number.made");
      buttons.slice(steps.length).forEach((button) => button.remove());
      steps.slice(buttons.length).forEach((step, index) => {
        const button = Object.assign(document.createElement("button"), { type: "button", className: "pad-number made", value: step.result });
        button.dataset.number = this.dice.length + buttons.length + index;
        button.appendChild(Object.assign(document.createElement("span"), { className: "die gem" }))
          .appendChild(document.createElement("b")).textContent = step.result;
        this.one(".pad-numbers").appendChild(button);
      });
      this.one(".pad-steps").replaceChildren(...steps.map((step) => Object.assign(document.createElement("li"), { textContent: this.written(step) })));
    }

    draw() {
      const { now, typing } = this.state;
      const phase = this.phase();
      const shown = (place) => (place === undefined ? "" : this.valueAt(place));
      this.drawResults();
      for (const button of this.all("[data-number]")) {
        const place = Number(button.dataset.number);
        button.hidden = typing ? place >= this.dice.length : this.isSpent(place);
        button.setAttribute("aria-pressed", !typing && (place === now.a || place === now.b));
      }
      const boxes = [shown(now.a), now.sign || "", shown(now.b), now.result || ""];
      const next = { first: 0, onward: 0, sign: 1, second: 2, result: 3 }[phase];
      this.all(".pad-work span").forEach((box, index) => {
        box.textContent = boxes[index];
        box.classList.toggle("next", index === next);
      });
      this.all("[data-digit]").forEach((key) => key.setAttribute("aria-disabled", !typing && phase !== "result"));
      this.all("[data-bracket]").forEach((key) => (key.hidden = !typing));
      this.one(".pad-work").hidden = this.one(".pad-steps").hidden = typing;
      this.line.hidden = !typing;
      const coach = this.one(".pad-coach");
      if (phase !== this.form.dataset.phase) coach.classList.toggle("nudged", phase === "order");
      coach.textContent = this.form.dataset[phase];
      const mode = this.one("[data-mode]");
      mode.textContent = typing ? mode.dataset.toSteps : mode.dataset.toLine;
      this.form.dataset.phase = phase;
      this.state.line = this.line.value;
      stored(this.key, this.state);
    }
  }

  function current() {
    const form = document.getElementById("pad");
    if (!form) return null;
    if (!pad || pad.form !== form) pad = new Pad(form);
    return pad;
  }

  current();
  new MutationObserver(current).observe(document.body, { childList: true, subtree: true });
  // On a phone the hint may be out of view.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const hint = target.id === "ladder" && target.querySelector(".hint");
    if (hint) hint.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("pointerdown", () => pad && (pad.tabbed = false));
  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.matches("input:not(.pad-line):not([type=radio]), textarea, select");
    if (current() && pad.form.offsetParent && !elsewhere && !event.ctrlKey && !event.metaKey) pad.press(event);
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!current()) return;
    if (detail.elt === pad.form) Object.assign(detail.parameters, { answer: pad.answer(), tapped: pad.state.typing ? "0" : "1" });
    else if ("withSteps" in detail.elt.dataset) detail.parameters.answer = pad.stepsSoFar();
  });
})();
