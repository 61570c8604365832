// Signs a pupil in with the key after the # in their QR code.
(function () {
  "use strict";
  const form = document.getElementById("card");

  function signIn() {
    if (location.hash.length < 2) return;
    form.elements.card.value = location.hash.slice(1);
    // Back must not sign the next child in with this card.
    history.replaceState(null, "", location.pathname);
    form.submit();
  }

  window.addEventListener("hashchange", signIn);
  signIn();
})();
