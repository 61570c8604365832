// The list of pupils shows only while "Chosen pupils" is picked.
(function () {
  const list = document.getElementById("chosen-pupils");
  const form = list.closest("form");
  const show = () => { list.hidden = form.elements.who.value !== "chosen"; };
  form.addEventListener("change", show);
  window.addEventListener("pageshow", show);
  show();
})();
