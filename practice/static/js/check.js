// A check's screen (practice/checks/_screen.html). The tables check is timed here, from the moment
// that a fact shows, so that the network costs nothing. The server bounds what this clock says.
(function () {
  "use strict";
  // A second tap must not answer the question that has just appeared under the finger.
  const SETTLE_MS = 600;
  const TICK_MS = 100;
  const root = document.documentElement;
  let screen = null;
  let shownAt = 0;
  // What went to the server for this fact. It goes again unchanged if the network fails.
  let sent = null;

  const is = (state) => screen.classList.contains(state);
  const isAway = () => document.hidden || root.classList.contains("paused");
  const askForNext = () => htmx.trigger(screen.querySelector("#next"), "check:next");

  function look() {
    const found = document.getElementById("puzzle");
    if (found !== screen) [screen, shownAt, sent] = [found, performance.now(), null];
    if (!screen.dataset.seconds || is("waiting") || sent) return;
    const left = 1 - (performance.now() - shownAt) / (screen.dataset.seconds * 1000);
    // An interrupted fact is never shown again. The server goes on to the next.
    if (isAway()) screen.classList.add("between", "waiting");
    else if (is("between")) {
      if (left > 0) return;
      sent = {};
      askForNext();
    } else if (left > 0) screen.querySelector(".fuse i").style.transform = `scaleX(${left})`;
    else htmx.trigger(screen.querySelector("#pad"), "pad:send");
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id !== "pad" || !screen.dataset.seconds) return;
    sent = sent || { answer: detail.parameters.answer, ms: Math.round(performance.now() - shownAt) };
    Object.assign(detail.parameters, sent);
    screen.classList.add("between");
  });

  // Refused, as when the teacher has just paused: the pupil goes on with a tap.
  document.addEventListener("htmx:responseError", ({ detail }) => {
    if (screen.dataset.seconds && !site.isOutage(detail.xhr.status)) screen.classList.add("between", "waiting");
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest(".breather #next")) {
      screen.classList.remove("waiting");
      sent = {};
      askForNext();
    } else if (event.target.closest(".help-corner") && performance.now() - shownAt < SETTLE_MS) event.stopPropagation();
  }, true);

  new MutationObserver(look).observe(document.getElementById("main"), { childList: true });
  document.addEventListener("visibilitychange", look);
  setInterval(look, TICK_MS);
  look();
})();
