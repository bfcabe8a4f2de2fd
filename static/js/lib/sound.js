// The site's one sound.

const TOO_LATE_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Call during a tap or key press, the only time that browsers let sound start. Safari starts a
 * context suspended, and interrupts it for a call, another app or the lock screen.
 */
export function prepareChime() {
  if (!audio || audio.state === "closed") audio = new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** Two short rising notes, now or never: they must not wait for the tap that wakes the audio. */
export async function chime() {
  if (!audio) return;
  if (audio.state !== "running") {
    const askedAt = performance.now();
    const resumed = await audio.resume().then(
      () => true,
      () => false,
    );
    if (!resumed || performance.now() - askedAt > TOO_LATE_MS) return;
  }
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
