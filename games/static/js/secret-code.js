// The Secret Code table: tapping a path, ending a turn, and the close-up on phones.
(() => {
  "use strict";
  const narrow = window.matchMedia("(max-width: 600px)");
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  let shownPad = null;

  // An update draws the table as the server knows it, so what only this page knows is put back.
  function arrange() {
    const museum = document.querySelector(".heist .museum");
    if (!museum) return;
    const closeUp = narrow.matches && document.querySelector("#pad, .racing");
    museum.setAttribute("viewBox", closeUp ? museum.dataset.closeUp : museum.dataset.whole);
    // On a phone, the button that brought the pad may have been far down the page.
    const pad = document.getElementById("pad");
    if (narrow.matches && pad && pad !== shownPad) window.scrollTo(0, 0);
    shownPad = pad;
    const [chosen] = all("[name=lane]:checked");
    for (const barrier of all(".barrier.ahead")) {
      barrier.classList.toggle("aside", Boolean(chosen) && chosen.value !== barrier.dataset.lane);
    }
  }

  function swapWords(button) {
    [button.textContent, button.dataset.sure] = [button.dataset.sure, button.textContent];
    button.classList.toggle("primary");
  }

  // A finger can stray and a key cannot, so ending the turn takes two taps or one key.
  document.addEventListener("click", (event) => {
    const button = document.getElementById("end-turn");
    if (!button) return;
    const asked = button.classList.contains("primary");
    if (event.target !== button) {
      if (!asked) return;
      swapWords(button);
      site.announce("");
    } else if (!asked && event.detail) {
      event.stopPropagation();
      swapWords(button);
      site.announce(button.textContent);
    }
  }, true);

  document.addEventListener("click", ({ target }) => {
    const barrier = target.closest(".barrier.ahead");
    if (barrier) all(`[name=lane][value="${barrier.dataset.lane}"]`).forEach((radio) => radio.click());
  });
  document.addEventListener("htmx:afterSwap", arrange);
  document.addEventListener("try:changed", arrange);
  document.addEventListener("change", arrange);
  document.addEventListener("live:updated", arrange);
  narrow.addEventListener("change", arrange);
  arrange();
})();
