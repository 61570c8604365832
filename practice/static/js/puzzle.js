// Goes on from a puzzle that is over. The verdict brought the next one along, in a <template>.
(function () {
  "use strict";
  // Long enough to see the lasers go out. Speech gets the time to finish its sentence.
  const CHEER_MS = document.getElementById("read-aloud") ? 3500 : 1300;
  // A second tap on ✓ must not land on whatever has just appeared under the finger.
  const SETTLE_MS = 350;
  let shownAt = 0;

  function goOn(over) {
    const coming = over.querySelector("template");
    if (!coming) return over.querySelector("#next").click();
    const puzzle = coming.content.firstElementChild;
    over.replaceWith(puzzle);
    htmx.process(puzzle);
    history.replaceState(null, "", puzzle.dataset.url);
    shownAt = Date.now();
  }

  function goOnSoon(over) {
    setTimeout(() => {
      if (!over.isConnected) return;
      if (document.hidden || document.documentElement.classList.contains("paused")) goOnSoon(over);
      else goOn(over);
    }, CHEER_MS);
  }

  document.addEventListener("htmx:load", ({ target }) => {
    if (!target.matches("#puzzle.over")) return;
    shownAt = Date.now();
    if ("goesOn" in target.dataset) goOnSoon(target);
  });

  document.addEventListener("click", (event) => {
    const puzzle = event.target.closest("#puzzle");
    if (!puzzle) return;
    const next = event.target.closest("#next");
    if (event.detail && puzzle.matches(".over") && Date.now() - shownAt < SETTLE_MS) event.preventDefault();
    else if (next && puzzle.querySelector("template")) {
      event.preventDefault();
      goOn(puzzle);
    }
  });
})();
