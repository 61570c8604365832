// A way to the code as tapped steps, and the same way as one line. Nothing here touches the page.
(function () {
  "use strict";
  const OPERATIONS = { "+": "+", "−": "-", "-": "-", "×": "*", "·": "*", "*": "*", x: "*", X: "*", "÷": "/", ":": "/", "/": "/" };
  const BINDS = { "+": 1, "-": 1, "*": 2, "/": 2 };
  const NUMBER_BINDS = 3;
  // Between results that are not joined yet. With nothing there, the checker would read "times".
  const GAP = "▢";

  const second = (number) => (padNumbers.isWhole(number) ? number : `(${number})`);

  // Numbers go by place: first the dice, then the result of each step.
  // A step is {a, sign, b, result}: two places, the sign as shown, and what the pupil typed.
  class Way {
    constructor(dice, { steps = [], now = {} } = {}) {
      Object.assign(this, { dice, steps, now });
    }

    valueAt(place) {
      return place < this.dice.length ? this.dice[place] : this.stepAt(place).result;
    }

    stepAt(place) {
      return this.steps[place - this.dice.length];
    }

    // The places that no finished step has used.
    left() {
      const places = Array.from({ length: this.dice.length + this.steps.length }, (_, place) => place);
      return places.filter((place) => !this.steps.some((step) => step.a === place || step.b === place));
    }

    written(step) {
      return `${this.valueAt(step.a)} ${step.sign} ${second(this.valueAt(step.b))} = ${step.result}`;
    }

    text(steps = this.steps) {
      return steps.map((step) => this.written(step)).join("; ");
    }

    pending() {
      const { a, sign, b } = this.now;
      if (b === undefined) return "";
      const [left, right] = [a, b].map((place) => padNumbers.lowest(this.valueAt(place)));
      return (left + OPERATIONS[sign] + second(right)).replaceAll(padNumbers.MINUS, "-");
    }

    // Without a key for a minus or a fraction, such a step could only go wrong.
    isBackwards() {
      const [a, b] = [this.now.a, this.now.b].map((place) => padNumbers.size(this.valueAt(place)));
      return a < b && { "-": true, "/": a > 0 }[OPERATIONS[this.now.sign]];
    }

    holds() {
      const { a, sign, b, result } = this.now;
      return padNumbers.lowest(result) === padNumbers.apply(this.valueAt(a), OPERATIONS[sign], this.valueAt(b));
    }

    keep() {
      this.steps.push(this.now);
      this.now = {};
    }

    feeding(step) {
      const before = [step.a, step.b].map((place) => this.stepAt(place)).filter(Boolean);
      return before.flatMap((each) => this.feeding(each)).concat(step);
    }

    answer() {
      const { steps, now } = this;
      if (now.b === undefined) return this.valueAt(now.a);
      // The checker reads a number as a result before a die, so a result that could be mistaken stays out.
      const fed = this.feeding(now);
      const dice = fed.flatMap((step) => [this.dice[step.a], this.dice[step.b]]);
      const mistakable = steps.some((step) => !fed.includes(step) && dice.includes(step.result));
      return this.text(mistakable ? fed : steps.concat(now));
    }

    // In brackets if it binds less tightly than `least`.
    term(place, least) {
      const step = this.stepAt(place);
      if (!step) return this.dice[place];
      return BINDS[OPERATIONS[step.sign]] < least ? `(${this.joined(step)})` : this.joined(step);
    }

    joined({ a, sign, b }) {
      const binds = BINDS[OPERATIONS[sign]];
      return this.term(a, binds) + sign + (b === undefined ? "" : this.term(b, binds + 1));
    }

    // A result that is still to be used keeps its brackets, whatever sign comes next.
    line() {
      const { a, sign, b } = this.now;
      const left = this.left();
      const loose = left.filter((place) => place !== a && place !== b && this.stepAt(place));
      const parts = loose.map((place) => this.term(place, left.length === 1 ? 0 : loose.length > 1 || a !== undefined ? NUMBER_BINDS : 2));
      if (a !== undefined) parts.unshift(sign ? this.joined(this.now) : this.term(a, parts.length ? NUMBER_BINDS : 2));
      return parts.join(GAP);
    }

    // The steps of a line, as far as `known` has their results. The first other one waits for its result.
    static fromLine(line, known, signs) {
      const way = new Way(known.dice);
      const taken = [];
      const begun = [];

      function placeOf(term) {
        if (!term) return undefined;
        if (typeof term === "string") {
          const place = way.dice.findIndex((die, at) => die === term && !taken.includes(at));
          taken.push(place);
          return place < 0 ? undefined : place;
        }
        const step = { a: placeOf(term.left), sign: signs.find((sign) => OPERATIONS[sign] === term.operation), b: placeOf(term.right) };
        if (step.a === undefined || !step.sign) return undefined;
        const isSame = (old) => old.sign === step.sign && known.valueAt(old.a) === way.valueAt(step.a) && known.valueAt(old.b) === way.valueAt(step.b);
        const same = step.b !== undefined && known.steps.find(isSame);
        if (same) return way.dice.length + way.steps.push({ ...step, result: same.result }) - 1;
        begun.push({ ...step, result: "" });
        return undefined;
      }

      const lone = termsOf(line).map(placeOf).find((place) => place < way.dice.length);
      way.now = begun[0] || (lone === undefined ? {} : { a: lone });
      return way;
    }
  }

  // A line that may be unfinished, as trees of {left, operation, right} with numbers for leaves.
  function termsOf(line) {
    const tokens = line.split("=")[0].match(/\d+|\S/g) || [];

    function operand() {
      if (/\d/.test(tokens[0])) return tokens.shift();
      if (tokens[0] !== "(") return null;
      tokens.shift();
      const inner = term(1);
      if (tokens[0] === ")") tokens.shift();
      return inner;
    }

    function term(binds) {
      if (binds === NUMBER_BINDS) return operand();
      let left = term(binds + 1);
      while (left && BINDS[OPERATIONS[tokens[0]]] === binds) left = { left, operation: OPERATIONS[tokens.shift()], right: term(binds + 1) };
      return left;
    }

    const terms = [];
    while (tokens.length) terms.push(term(1) || (tokens.shift() && null));
    return terms;
  }

  window.padParts = { GAP, OPERATIONS, Way };
})();
