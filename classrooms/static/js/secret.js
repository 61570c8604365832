// The picture password or PIN. Slots show dots, so that a neighbour cannot read it.
(function () {
  "use strict";
  const form = document.getElementById("secret");
  const slots = Array.from(form.querySelectorAll(".slots span"));
  const tapped = [];

  function change(key) {
    if (tapped.length === slots.length) return;
    if (key === null) tapped.pop();
    // No password has a picture twice, so that is a double tap.
    else if (/\d/.test(key) || !tapped.includes(key)) tapped.push(key);
    slots.forEach((slot, place) => slot.classList.toggle("filled", place < tapped.length));
    site.announce(`${tapped.length} / ${slots.length}`);
    if (tapped.length === slots.length) {
      form.elements.secret.value = tapped.join(" ");
      form.submit();
    }
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button) change("undo" in button.dataset ? null : button.value);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Backspace") change(null);
    else if (/^\d$/.test(event.key) && form.querySelector(".pin")) change(event.key);
  });
})();
