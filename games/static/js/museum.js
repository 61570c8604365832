// Lets the agents in the drawn museum walk along the corridors to their new places.
(() => {
  "use strict";
  const WALK_MS = 1000;
  const SHUFFLE_MS = 300;
  const seen = new WeakMap();
  const calm = window.matchMedia("(prefers-reduced-motion: reduce)");

  function move(token) {
    const points = token.dataset.walk.split(" ");
    const now = { passed: token.dataset.passed, at: points[points.length - 1] };
    const before = seen.get(token);
    seen.set(token, now);
    if (!before || before.at === now.at || calm.matches || token.closest(".no-motion")) return;
    // An agent that has cracked nothing only makes room for another.
    const walks = before.passed !== now.passed;
    const frames = [before.at, ...(walks ? points.slice(1) : [now.at])].map((point) => ({
      transform: `translate(${point.replace(",", "px,")}px)`,
    }));
    const duration = walks ? WALK_MS : SHUFFLE_MS;
    token.animate(frames, { duration, delay: 250, easing: "ease-in-out", fill: "backwards" });
  }

  const moveAll = () => document.querySelectorAll(".museum .token").forEach(move);
  document.addEventListener("live:updated", moveAll);
  moveAll();
})();
