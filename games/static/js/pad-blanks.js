// The pad without dice: a line with a blank for one number, or with blanks for signs.
(function () {
  "use strict";
  const { OPERATIONS } = padParts;

  padParts.blanks = class {
    constructor(pad, kept) {
      this.pad = pad;
      this.boxes = pad.all("[data-blank]");
      this.signs = pad.all("[data-sign]").map((key) => key.value);
      this.filled = kept.filled || this.boxes.map(() => "");
      this.at = Math.max(this.filled.indexOf(""), 0);
    }

    draft() {
      return { filled: this.filled };
    }

    work() {
      return { steps: "", typing: false, pending: "" };
    }

    answer() {
      return { answer: this.filled.map((each) => OPERATIONS[each] || each).join(" "), tapped: "0" };
    }

    phase() {
      return this.isReady() ? "filled" : "first";
    }

    isReady() {
      return !this.filled.includes("");
    }

    next() {
      return this.takesDigits() ? "keys" : "signs";
    }

    takesDigits() {
      return !this.signs.length;
    }

    settle() {
      return false;
    }

    judged() {
      this.filled.fill("");
      this.at = 0;
    }

    fill(result) {
      if (this.takesDigits()) this.filled[0] = result;
    }

    tap(button) {
      if ("blank" in button.dataset) this.at = this.boxes.indexOf(button);
      else this.press("undo" in button.dataset ? "Backspace" : button.value);
    }

    press(key) {
      const { filled } = this;
      const sign = this.signs.find((shown) => OPERATIONS[shown] === OPERATIONS[key]);
      if (key === "Backspace") {
        if (!filled[this.at] && this.at) this.at -= 1;
        filled[this.at] = filled[this.at].slice(0, -1);
      } else if (sign) {
        filled[this.at] = sign;
        if (!this.isReady()) this.at = filled.indexOf("");
      } else if (this.takesDigits() && /^\d$/.test(key)) filled[0] = padParts.withDigit(filled[0], key);
      else return false;
      return true;
    }

    draw() {
      this.boxes.forEach((box, index) => {
        box.lastElementChild.textContent = this.filled[index];
        box.classList.toggle("next", index === this.at);
      });
    }
  };
})();
