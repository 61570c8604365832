// A mission's teaching (course/_tutorial.html): a hand taps an example into the real pad.
(function () {
  "use strict";
  const { OPERATIONS } = padParts;
  const MOVE_MS = 450;
  // A double tap must not skip the step that the first tap brought.
  const SETTLE_MS = 350;
  // Such as "-5+9=4" or "6/(1/2)=12".
  const STEP_BEYOND = /^(-?\d+(?:\/\d+)?)([-+*/])\(?(-?\d+(?:\/\d+)?)\)?=(.+)$/;
  const seen = new WeakSet();
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  let shownAt = 0;
  let acting = false;

  // One button at a time, since each tap changes what the pad shows.
  function* buttonsFor(screen, tap) {
    const form = screen.querySelector("#pad");
    const find = (selector, fits) => Array.from(form.querySelectorAll(selector)).find(fits);
    const withValue = (selector, value) => find(selector, (button) => button.value === value && !button.hidden);
    const hasDice = form.dataset.entry === "dice";
    if (tap === "no") return yield screen.querySelector(".refuse");
    if (form.querySelector("[data-mark]")) {
      const [, a, sign, b, result] = tap.match(STEP_BEYOND) || [];
      if (!a) return;
      const [left, right, typed] = [a, b, result].map((number) => number.replace("-", padNumbers.MINUS));
      yield withValue("[data-number]", left);
      yield find("[data-sign]", (key) => OPERATIONS[key.value] === sign);
      yield withValue('[data-number]:not([aria-pressed="true"])', right);
      for (const key of typed) yield withValue("[data-digit], [data-mark]", key);
      return yield form.querySelector("[data-check]");
    }
    const step = withValue("[data-step]", tap.split("=")[0]);
    if (step) yield step;
    for (const token of tap.slice(step ? step.value.length : 0).match(/\d+|[-+*/()]/g) || []) {
      if (token in OPERATIONS) yield find("[data-sign]", (key) => OPERATIONS[key.value] === token);
      else if (/[()]/.test(token)) yield withValue("[data-bracket]", token);
      else if (hasDice && form.dataset.phase !== "result") yield withValue('[data-number]:not([aria-pressed="true"])', token);
      else {
        for (const digit of token) yield withValue("[data-digit]", digit);
        if (hasDice) yield form.querySelector("[data-check]");
      }
    }
  }

  function press(button) {
    acting = true;
    if (button.matches(".refuse")) button.classList.add("pressed");
    else button.click();
    acting = false;
  }

  async function act(screen, tap) {
    const hand = screen.querySelector(".hand");
    for (const button of buttonsFor(screen, tap)) {
      const [at, within] = [button, screen].map((each) => each.getBoundingClientRect());
      hand.style.transform = `translate(${at.left - within.left + at.width / 2}px, ${at.top - within.top + at.height / 2}px)`;
      hand.hidden = false;
      button.classList.add("shown");
      await pause(MOVE_MS);
      if (!screen.isConnected) return;
      press(button);
      await pause(MOVE_MS / 3);
      if (!button.matches(".refuse")) button.classList.remove("shown");
    }
    hand.hidden = true;
  }

  function light(figure) {
    const { litStep, stepsDone } = figure.dataset;
    for (const part of figure.querySelectorAll("[data-lit]")) part.classList.toggle("dim", litStep !== "" && !part.dataset.lit.split(" ").includes(litStep));
    for (const strike of figure.querySelectorAll("[data-from]")) strike.classList.toggle("later", Number(strike.dataset.from) >= Number(stepsDone));
  }

  async function look() {
    const screen = document.querySelector("#puzzle.teaching");
    if (!screen || seen.has(screen)) return;
    seen.add(screen);
    shownAt = Date.now();
    screen.querySelectorAll(".notepad figure").forEach(light);
    if (!screen.querySelector("#pad")) return;
    keypad.work();
    for (const tap of JSON.parse(screen.dataset.tapped)) for (const button of buttonsFor(screen, tap)) press(button);
    if (screen.matches(".watching")) {
      screen.querySelectorAll("#pad button, #pad input, .refuse").forEach((each) => (each.tabIndex = -1));
      await act(screen, screen.dataset.tap);
      screen.querySelector("#next").focus({ preventScroll: true });
    }
    screen.dataset.played = "";
  }

  // The hand's steps are true, so the server is not asked.
  document.addEventListener("htmx:confirm", (event) => {
    if (!acting) return;
    event.preventDefault();
    event.target.dispatchEvent(new CustomEvent("pad:judged", { detail: { holds: true } }));
  });

  const isWatched = (target) => target.closest(".watching #pad, .watching .refuse");
  addEventListener("keydown", (event) => document.querySelector(".watching") && event.stopPropagation(), true);
  addEventListener("click", (event) => {
    const tooSoon = event.detail && event.target.closest("#puzzle a") && Date.now() - shownAt < SETTLE_MS;
    if (acting || !(tooSoon || isWatched(event.target))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  document.addEventListener("htmx:afterSettle", look);
  document.addEventListener("DOMContentLoaded", look);
})();
