// Reads the task and all announcements aloud. Only with a voice on the device: others send the words away.
(function () {
  "use strict";
  const button = document.getElementById("read-aloud");
  if (!window.speechSynthesis) return;
  const language = document.documentElement.lang.slice(0, 2);
  const voice = () => speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith(language));
  const { add, subtract, multiply, divide } = button.dataset;
  const SIGNS = [[/\+/g, add], [/−/g, subtract], [/[×·]/g, multiply], [/÷|(\d) : (?=[\d(])/g, "$1 " + divide]];

  function say(text) {
    if (!voice()) return;
    const speech = new SpeechSynthesisUtterance(SIGNS.reduce((said, [sign, word]) => said.replace(sign, ` ${word} `), text));
    speech.voice = voice();
    speech.lang = speech.voice.lang;
    speech.rate = 0.9;
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  }

  const offer = () => (button.hidden = !voice());
  offer();
  speechSynthesis.onvoiceschanged = offer;
  button.addEventListener("click", () => {
    delete button.dataset.onRequest;
    const marked = document.querySelectorAll("main h1, main [data-speak], main [data-announce]");
    say(Array.from(marked, site.wordsOf).join(". "));
  });
  document.addEventListener("site:announced", (event) => "onRequest" in button.dataset || say(event.detail));
})();
