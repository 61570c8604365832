// Ticking many pupils at once, and links that are ready to copy.
(function () {
  "use strict";
  const boxes = (name) => Array.from(document.querySelectorAll(`input[name="${name}"]`));

  document.addEventListener("change", ({ target }) => {
    if (target.dataset.tickAll) boxes(target.dataset.tickAll).forEach((box) => (box.checked = target.checked));
  });

  document.addEventListener("click", ({ target }) => {
    const name = target.dataset.withTicked;
    if (name) target.search = new URLSearchParams([["ticked", ""], ...boxes(name).filter((box) => box.checked).map((box) => [name, box.value])]);
  });

  document.querySelectorAll("[data-select]").forEach((field) => {
    field.addEventListener("focus", () => field.select());
    field.select();
  });
})();
