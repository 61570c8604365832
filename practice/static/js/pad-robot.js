// The pad for "find the slip": pick one of the robot's steps, and type its right result.
(function () {
  "use strict";
  const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

  padParts.robot = class {
    constructor(pad, kept) {
      this.pad = pad;
      this.steps = pad.all("[data-step]");
      this.at = kept.at ?? -1;
      this.result = kept.result || "";
      pad.form.dataset.fix = pad.one(".robot").dataset.fix;
    }

    draft() {
      return { at: this.at, result: this.result };
    }

    work() {
      return { steps: "", typing: false, pending: this.at < 0 ? "" : this.steps[this.at].value };
    }

    answer() {
      return { answer: `${this.steps[this.at].value}=${this.result}`, tapped: "0" };
    }

    phase() {
      return this.at < 0 ? "first" : "fix";
    }

    next() {
      return this.at < 0 ? "" : "keys";
    }

    isReady() {
      return this.result !== "";
    }

    takesDigits() {
      return this.at >= 0;
    }

    settle() {
      return false;
    }

    judged() {
      this.result = "";
    }

    fill(result) {
      if (this.takesDigits()) this.result = result;
    }

    pick(at) {
      if (at !== this.at) Object.assign(this, { at, result: "" });
    }

    tap(button) {
      if ("step" in button.dataset) this.pick(this.steps.indexOf(button));
      else this.press("undo" in button.dataset ? "Backspace" : button.value);
    }

    press(key) {
      if (key in ARROWS) {
        this.pick(Math.min(Math.max(this.at + ARROWS[key], 0), this.steps.length - 1));
        this.steps[this.at].focus();
      } else if (key === "Backspace") {
        if (this.result) this.result = this.result.slice(0, -1);
        else this.at = -1;
      } else if (!/^\d$/.test(key)) return false;
      else if (this.takesDigits()) this.result = padParts.withDigit(this.result, key);
      else this.pad.nudge();
      return true;
    }

    draw() {
      this.pad.one(".robot-screen").classList.toggle("point-here", this.at < 0);
      this.steps.forEach((step, index) => {
        step.setAttribute("aria-pressed", index === this.at);
        step.lastElementChild.textContent = index === this.at ? this.result : "";
      });
    }
  };
})();
