// The heist's sounds, made from plain tones. Silent until #sound is pressed.
(function () {
  "use strict";
  // Each note is [semitones above the A of 440 Hz, start, length], in seconds.
  const TUNES = {
    room: ["triangle", 0.25, [[3, 0, 0.15], [7, 0.12, 0.15], [10, 0.24, 0.15], [15, 0.36, 0.5]]],
    step: ["sine", 0.4, [[-29, 0, 0.14]]],
    hurry: ["triangle", 0.35, [[-24, 0, 0.12], [-23, 0.5, 0.12]]],
    won: ["triangle", 0.3, [[3, 0, 0.15], [3, 0.16, 0.15], [3, 0.32, 0.15], [10, 0.48, 0.4], [7, 0.9, 0.15], [10, 1.06, 0.15], [15, 1.22, 1.2], [7, 1.22, 1.2]]],
    lost: ["triangle", 0.3, [[-2, 0, 0.35], [-3, 0.4, 0.35], [-4, 0.8, 0.35], [-5, 1.2, 1]]],
  };
  // Lasers climb this scale through a room. Any of its notes go together.
  const SCALE = [3, 5, 7, 10, 12, 15, 17, 19];
  let audio = null;

  function play([type, volume, notes]) {
    for (const [pitch, start, length] of audio ? notes : []) {
      const tone = audio.createOscillator();
      const level = audio.createGain();
      const at = audio.currentTime + start;
      tone.type = type;
      tone.frequency.value = 440 * 2 ** (pitch / 12);
      level.gain.setValueAtTime(0, at);
      level.gain.linearRampToValueAtTime(volume, at + 0.01);
      level.gain.exponentialRampToValueAtTime(0.001, at + length);
      tone.connect(level).connect(audio.destination);
      tone.start(at);
      tone.stop(at + length);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#sound");
    if (!button) return;
    if (audio) audio.close();
    audio = audio ? null : new AudioContext();
    button.setAttribute("aria-pressed", Boolean(audio));
    play(TUNES.room);
  });

  window.heistSound = {
    tune: (name) => name in TUNES && play(TUNES[name]),
    laser: (passed) => play(["sine", 0.14, [[SCALE[Math.floor(passed * (SCALE.length - 1))], 0, 0.25]]]),
  };
})();
