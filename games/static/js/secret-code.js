// The Secret Code table: tapping a path on the board, the private pad, and the close-up on phones.
(() => {
  "use strict";
  const narrow = window.matchMedia("(max-width: 600px)");
  const all = (selector) => Array.from(document.querySelectorAll(selector));

  // An update draws the table as the server knows it, so what only this page knows is put back.
  function arrange() {
    const museum = document.querySelector(".heist .museum");
    if (!museum) return;
    const closeUp = narrow.matches && document.querySelector("#pad, .racing");
    museum.setAttribute("viewBox", closeUp ? museum.dataset.closeUp : museum.dataset.whole);
    document.body.classList.toggle("trying", all("#try #pad").length > 0);
    const [chosen] = all("[name=lane]:checked");
    for (const barrier of all(".barrier.ahead")) {
      barrier.classList.toggle("aside", Boolean(chosen) && chosen.value !== barrier.dataset.lane);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const barrier = target.closest(".barrier.ahead");
    if (barrier) all(`[name=lane][value="${barrier.dataset.lane}"]`).forEach((radio) => radio.click());
    if (target.closest("[data-stop-trying]")) {
      document.getElementById("try").replaceChildren();
      arrange();
      all("#try-it, #roll").forEach((button) => button.focus());
    }
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    arrange();
    if (target.id === "try") target.firstElementChild.focus({ preventScroll: true });
  });
  document.addEventListener("change", arrange);
  document.addEventListener("live:updated", arrange);
  narrow.addEventListener("change", arrange);
  arrange();
})();
