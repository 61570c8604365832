// Ticks the pupils of one group, or with no group all of them.
document.addEventListener("click", ({ target }) => {
  const { tickOnly, pupils } = target.dataset;
  if (!tickOnly) return;
  document.querySelectorAll(`input[type="checkbox"][name="${tickOnly}"]`).forEach((box) => {
    box.checked = pupils === undefined || pupils.includes(box.value);
    box.dispatchEvent(new Event("change", { bubbles: true }));
  });
});
