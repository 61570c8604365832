// Runs the clock of practice/heist/_wall.html between updates, and shows what each update brought.
(function () {
  "use strict";
  const NEAR_SECONDS = 60;
  const SPARK_MS = 1400;
  const root = document.documentElement;
  const wall = document.getElementById("heist");
  let shown = { ...wall.dataset };
  let toldAt = performance.now();
  let lastSecond = null;

  function tick() {
    const running = "running" in shown;
    const left = Math.max(shown.left - (running ? (performance.now() - toldAt) / 1000 : 0), 0);
    const second = Math.ceil(left);
    const near = running && left <= NEAR_SECONDS;
    const clock = document.getElementById("clock");
    if (clock) clock.textContent = `${Math.floor(second / 60)}:${String(second % 60).padStart(2, "0")}`;
    root.style.setProperty("--guard", shown.outcome === "stopped" ? 0 : 1 - second / shown.seconds);
    root.classList.toggle("guard-near", near);
    if (running && second !== lastSecond && (near || second % 2)) heistSound.tune(near ? "hurry" : "step");
    lastSecond = second;
  }

  function spark(lasers) {
    const mark = document.createElement("b");
    mark.textContent = `+${lasers}`;
    mark.style.left = `${Math.min(22 + 62 * shown.passed + 14 * Math.random(), 90)}%`;
    mark.style.top = `${18 + 40 * Math.random()}%`;
    document.getElementById("sparks").append(mark);
    setTimeout(() => mark.remove(), SPARK_MS);
  }

  function update() {
    const before = shown;
    shown = { ...wall.dataset };
    toldAt = performance.now();
    root.style.setProperty("--passed", shown.passed);
    root.style.setProperty("--share", shown.share);
    tick();
    if (shown.outcome !== before.outcome) heistSound.tune(shown.outcome);
    else if (shown.room !== before.room) heistSound.tune("room");
    else if (shown.opened - before.opened > 0) {
      spark(shown.opened - before.opened);
      heistSound.laser(shown.passed);
    }
  }

  wall.addEventListener("live:updated", update);
  setInterval(tick, 250);
  update();
})();
