// A robot joins only a child who would be alone, unless the child has picked a number of robots.
(() => {
  "use strict";
  const form = document.getElementById("new-game");
  if (!form) return;
  let picked = false;

  form.addEventListener("click", ({ target }) => {
    if (target.name === "computers") picked = true;
    if (picked || !["friends", "guests"].includes(target.name)) return;
    const company = form.querySelector("[name=friends]:checked, [name=guests]:checked:not([value='0'])");
    form.elements.computers.value = company ? "0" : "1";
  });
})();
