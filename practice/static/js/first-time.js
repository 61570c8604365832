// Marks a pupil's first question of each kind, on which a hand points to what comes next (css/puzzle.css).
(function () {
  "use strict";

  function look() {
    const puzzle = document.getElementById("puzzle");
    if (!puzzle) return;
    const { owner, kind } = puzzle.dataset;
    if (puzzle.querySelector(".review .good")) drafts.write(owner, `knows:${kind}`, true);
    puzzle.classList.toggle("first-time", !drafts.read(owner, `knows:${kind}`));
  }

  new MutationObserver(look).observe(document.getElementById("main"), { childList: true });
  look();
})();
