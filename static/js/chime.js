/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only from a context that was made during a tap or key press. */
export function prepareChime() {
  audio ??= new AudioContext();
}

/** Two short rising notes. */
export function chime() {
  if (!audio) return;
  for (const [step, pitch] of [659, 880].entries()) {
    const start = audio.currentTime + step * 0.12;
    const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}
