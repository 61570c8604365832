// The pad (games/_pad.html): takes taps and keys, sends answers, keeps the draft, lends its keys.
// The pupil calculates. The pad may confirm a true step, and the server judges the answer.
(function () {
  "use strict";
  const LONGEST_RESULT = 5;
  const isDigit = (code) => /\p{Nd}/u.test(String.fromCodePoint(code));
  let pad = null;

  // Unicode keeps the digits of every script in runs from 0 to 9.
  function digitValue(digit) {
    let below = 0;
    while (isDigit(digit.codePointAt(0) - below - 1)) below += 1;
    return below % 10;
  }

  padParts.plain = (text) => text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/\p{Nd}/gu, digitValue);
  padParts.withDigit = (number, digit) => padNumbers.typed(number, digit, LONGEST_RESULT);

  class Pad {
    constructor(form) {
      this.form = form;
      this.one = (selector) => form.querySelector(selector);
      this.all = (selector) => Array.from(form.querySelectorAll(selector));
      this.key = `${form.dataset.draft}:${this.all("[data-number]").map((die) => die.value)}`;
      const kept = form.dataset.draft && drafts.read(form.dataset.owner, this.key);
      this.markKey = this.one(".pad-signs [data-mark]");
      this.entry = new padParts[form.dataset.entry](this, kept || {});
      this.busy = false;
      this.shared = "";
      form.classList.toggle("rolling", !kept);
      form.addEventListener("click", (event) => this.tap(event.target.closest("button")));
      form.addEventListener("submit", (event) => event.preventDefault());
      form.addEventListener("pad:judged", ({ target, detail }) => target === form && this.judged(detail));
      form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
        if (target === form && !site.isOutage(detail.xhr.status)) this.setBusy(false);
      });
      // An empty reply still holds a line break, which would hide the coach's line.
      form.addEventListener("htmx:afterSwap", ({ target }) => target.id !== "verdict" || target.children.length || (target.textContent = ""));
    }

    tap(button) {
      if (!button || this.busy || button.closest("#verdict")) return;
      const is = (kind) => kind in button.dataset;
      if (is("check")) return this.check();
      if (this.borrower && (is("digit") || is("undo"))) return this.pressLent(is("undo") ? "Backspace" : button.value);
      this.takeBack();
      this.entry.tap(button);
      this.changed();
    }

    // True if the key was for the pad.
    press(key) {
      if (this.borrower) return this.pressLent(key);
      if (!this.entry.press(key)) return false;
      this.changed();
      return true;
    }

    pressLent(key) {
      if (key === "Escape") this.takeBack();
      else if (key === "Backspace") this.borrower.erase();
      else if (/^\d$/.test(key) || this.markFor(key)) this.borrower.digit(this.markFor(key) || key);
      else return false;
      return true;
    }

    // The minus or the fraction bar, if this pad has the key and this sign stands for it.
    markFor(sign) {
      const { OPERATIONS } = padParts;
      return this.markKey && OPERATIONS[this.markKey.value] === OPERATIONS[sign] ? this.markKey.value : "";
    }

    isReady() {
      return Boolean(this.borrower) || this.entry.isReady();
    }

    check() {
      if (this.borrower) return this.borrower.check();
      if (!this.entry.isReady()) return this.nudge();
      if (this.entry.settle()) return this.changed();
      this.setBusy(true);
      htmx.trigger(this.form, "pad:send");
    }

    setBusy(busy) {
      this.busy = busy;
      this.form.setAttribute("aria-busy", busy);
      this.draw();
    }

    judged(verdict) {
      this.entry.judged(verdict.holds, verdict);
      this.setBusy(false);
    }

    lend(borrower) {
      const before = this.borrower;
      this.borrower = borrower;
      if (before && before !== borrower && before.ended) before.ended();
      this.draw();
    }

    takeBack(result) {
      const { borrower } = this;
      if (!borrower) return;
      this.borrower = null;
      if (result !== undefined) this.entry.fill(String(result));
      if (borrower.ended) borrower.ended();
      this.draw();
    }

    // The page has changed around the pad.
    lookAround() {
      if (this.borrower && !this.borrower.element.isConnected) this.takeBack();
      this.form.classList.toggle("hushed", Boolean(document.querySelector("[data-dead-end]:not([hidden])")));
      this.form.parentElement.classList.toggle("hinted", Boolean(document.querySelector(".hint")));
    }

    nudge(words) {
      const coach = this.one(".pad-coach");
      if (words) coach.textContent = words;
      coach.classList.remove("nudged");
      coach.getBoundingClientRect(); // restarts the animation
      coach.classList.add("nudged");
      site.announce(coach.textContent);
    }

    changed() {
      this.one("#verdict").textContent = "";
      this.draw();
    }

    draw() {
      const { form, entry } = this;
      const phase = entry.phase();
      const coach = this.one(".pad-coach");
      entry.draw();
      form.classList.toggle("lent", Boolean(this.borrower));
      form.classList.toggle("ready", entry.isReady());
      form.parentElement.classList.toggle("helped", Boolean(this.borrower));
      form.dataset.points = entry.next();
      this.all("[data-digit], [data-mark]").forEach((key) => key.setAttribute("aria-disabled", !this.borrower && !entry.takesDigits()));
      if (phase !== form.dataset.phase) {
        coach.classList.remove("nudged");
        coach.textContent = form.dataset[phase];
        form.dataset.phase = phase;
        if (phase === "order") site.announce(coach.textContent);
      }
      if (form.dataset.draft) drafts.write(form.dataset.owner, this.key, entry.draft());
      this.tell(entry.work());
    }

    tell(work) {
      const sharer = this.one("[data-share]");
      // A line is not shared, and the steps that became one may have been changed since.
      const steps = work.typing ? "" : work.steps;
      if (sharer && steps !== this.shared) {
        this.shared = steps;
        htmx.trigger(sharer, "pad:share");
      }
      if (JSON.stringify(work) === this.told) return;
      this.told = JSON.stringify(work);
      this.form.dispatchEvent(new CustomEvent("pad:changed", { bubbles: true, detail: work }));
    }
  }

  function current() {
    const form = document.getElementById("pad");
    if (!form) return null;
    if (!pad || pad.form !== form) {
      pad = new Pad(form);
      pad.draw();
    }
    return pad;
  }

  // For other scripts. work() is also the detail of the event pad:changed.
  // A borrower, {element, digit(d), erase(), check(), ended()}, gets the digits, ↶ and ✓ until
  // takeBack(), Escape, or its element leaves the page. `result` must be what the pupil typed.
  window.keypad = {
    work: () => (current() ? pad.entry.work() : { steps: "", typing: false, pending: "" }),
    lend: (borrower) => current() && pad.lend(borrower),
    takeBack: (result) => current() && pad.takeBack(result),
  };

  // The focus stays on a button after a click, and while the pupil types on. Enter then means "check".
  let clicked = null;
  let typedOn = false;

  function isForButton(target) {
    const button = target.closest("button, a, summary");
    if (!button) return false;
    if (!pad.form.contains(button)) return !clicked && !typedOn;
    return button !== clicked && !(pad.isReady() && (clicked || typedOn));
  }

  document.addEventListener("pointerdown", ({ target }) => (clicked = target.closest("button") || target));
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") [clicked, typedOn] = [null, false];
    const elsewhere = target.matches("input:not(.pad-line):not([type=radio]), textarea, select");
    if (!current() || !pad.form.offsetParent || elsewhere || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.key === "Enter") {
      if (isForButton(target)) return;
      event.preventDefault();
      if (!pad.busy) pad.check();
    } else if (!pad.busy && (pad.borrower || !target.matches(".pad-line")) && pad.press(padParts.plain(event.key))) {
      event.preventDefault();
      typedOn = true;
    }
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!current()) return;
    if (detail.elt === pad.form) Object.assign(detail.parameters, pad.entry.answer());
    else if ("withSteps" in detail.elt.dataset) {
      const { steps, typing, pending } = pad.entry.work();
      Object.assign(detail.parameters, { answer: steps, tapped: typing ? "0" : "1", pending });
    }
  });
  document.addEventListener("DOMContentLoaded", () => {
    const look = () => current() && pad.lookAround();
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    look();
  });
})();
