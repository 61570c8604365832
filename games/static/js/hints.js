// Keeps an open hint (games/_ladder.html) true of the pad. With no hint open it sends nothing.
(function () {
  "use strict";
  // No hint can be read in this time, so a tap within it was meant for the one before.
  const READING_MS = 700;
  const TYPING_PAUSE_MS = 700;
  let work = null; // on the pad now
  let sent = null; // what the hint speaks of
  let taking = false;
  let reading = false;
  let timer = null;

  function isOutOfDate(ladder) {
    const { open, pending } = ladder.dataset;
    if (!open || !work) return false;
    if (open === "due" || !sent) return true;
    return work.steps !== sent.steps || work.typing !== sent.typing || Boolean(pending && pending !== work.pending);
  }

  function follow() {
    const ladder = document.getElementById("ladder");
    clearTimeout(timer);
    if (!ladder) return;
    const outOfDate = isOutOfDate(ladder);
    // A line keeps all its dice on the pad, so its hint can stay in view until the new one comes.
    ladder.classList.toggle("out-of-date", outOfDate && !work.typing);
    if (outOfDate) timer = setTimeout(() => htmx.trigger(ladder, "hint:follow"), work.typing && ladder.dataset.open === "told" ? TYPING_PAUSE_MS : 0);
  }

  function setReading(now) {
    const button = document.getElementById("hint");
    reading = now;
    if (button) button.setAttribute("aria-disabled", now);
  }

  document.addEventListener("pad:changed", ({ detail }) => {
    work = detail;
    follow();
  });

  // At a fork in a game, the pupil chose the other code.
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[form=pad]")) return;
    sent = null;
    follow();
  });

  // In case the last request was refused, as it is while the class is paused.
  document.addEventListener("pointerup", follow);

  document.addEventListener("htmx:confirm", (event) => {
    if (event.target.id === "hint" && reading) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!detail.elt.closest("#ladder")) return;
    for (const [name, value] of new FormData(document.getElementById("pad"))) detail.parameters[name] = value;
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (!detail.elt.closest("#ladder")) return;
    const asked = work;
    taking = detail.elt.id === "hint";
    // Help with working out would cover the hint that is being paid for.
    if (taking) keypad.takeBack();
    detail.xhr.addEventListener("loadend", () => detail.xhr.status === 200 && (sent = asked));
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "ladder") return;
    if (taking) setTimeout(() => setReading(false), READING_MS);
    setReading(reading || taking);
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const words = target.id === "ladder" && taking && target.querySelector(".hint");
    // Off the button, or Enter would take another hint instead of checking the pupil's step.
    if (words) {
      words.focus({ preventScroll: true });
      words.scrollIntoView({ block: "nearest" });
    }
    follow();
  });
})();
