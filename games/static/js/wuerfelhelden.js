// Marking dice for the next roll. The server checks every move again.
(() => {
  document.addEventListener("change", (event) => {
    const tray = event.target.closest(".tray");
    if (!tray) return;
    const again = tray.querySelector("[value=reroll]");
    const marked = tray.querySelector("[name=die]:checked") !== null;
    again.disabled = !marked;
    again.textContent = marked ? again.dataset.marked : again.dataset.unmarked;
    again.classList.toggle("primary", marked);
    tray.querySelector("[value=keep]").classList.toggle("primary", !marked && !tray.querySelector(".tray-place.pointed"));
    // In a guided turn the arrow moves on to the button once its dice are marked.
    const coach = tray.querySelector(".coach[data-marked]");
    if (!coach) return;
    const ready = !tray.querySelector(".pointed [name=die]:not(:checked)");
    coach.textContent = ready ? coach.dataset.marked : coach.dataset.unmarked;
    again.classList.toggle("pointed", ready);
  });

  // Within the tray, 1 to 9 and Enter mark dice and the arrows move between them.
  document.addEventListener("keydown", (event) => {
    const tray = event.target.closest(".tray");
    if (!tray || event.ctrlKey || event.altKey || event.metaKey) return;
    const dice = [...tray.querySelectorAll("[name=die]")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const at = dice.indexOf(event.target);
    const die = dice[step ? at + step : event.key === "Enter" ? at : Number(event.key) - 1];
    if (!die) return;
    event.preventDefault();
    die.focus();
    if (!step) die.click();
  });

  // "toggle" does not bubble.
  document.addEventListener("toggle", (event) => {
    if (!event.target.matches(".how-to-play") || event.target.open) return;
    const next = document.querySelector(".tray [data-focus]");
    if (next) next.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, true);

  // A phone may be scrolled down to the buttons. What a turn has won shows at the top.
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".tray [value=keep]")) window.scrollTo(0, 0);
  }, true);
})();
