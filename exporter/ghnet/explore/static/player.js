// The slider over a repository's waves, and playing them in turn.
import { byId } from "./dom.js";

const WAVE_MILLISECONDS = 700;

export class Player {
  #slider = byId("slider");
  #timeline = null;
  #onWave;
  #isPlaying = false;
  #timer;
  #isStepping = false;
  #next = null;

  // `onWave` takes a wave's first day, and resolves when that has been dealt with.
  constructor(onWave) {
    this.#onWave = onWave;
    this.#slider.addEventListener("input", () => this.#step(Number(this.#slider.value)));
    byId("play").addEventListener("click", () => {
      if (this.#isPlaying) return this.pause();
      this.#play(true);
      this.#step((this.#timeline.number + 1) % this.#timeline.waves.length);
    });
  }

  show(timeline) {
    this.#timeline = timeline;
    if (!timeline) return this.pause();
    const { waves, number } = timeline;
    this.#slider.max = waves.length - 1;
    if (this.#next === null) this.#slider.value = number;
    this.#slider.ariaValueText = byId("wave").textContent = waves[number][2];
    this.#play(this.#isPlaying && number < waves.length - 1);
    if (!this.#isPlaying) return;
    // While another view is on its way, a step would take its place.
    const onward = () => (document.body.ariaBusy === "true" ? this.show(timeline) : this.#step(number + 1));
    this.#timer = setTimeout(onward, WAVE_MILLISECONDS);
  }

  pause() {
    this.#next = null;
    this.#play(false);
  }

  #play(isPlaying) {
    clearTimeout(this.#timer);
    this.#isPlaying = isPlaying;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
  }

  // A drag asks for one wave at a time, and then for the one that it has reached.
  async #step(number) {
    this.#next = number;
    if (this.#isStepping) return;
    this.#isStepping = true;
    while (this.#next !== null && this.#timeline?.waves[this.#next]) {
      const [first] = this.#timeline.waves[this.#next];
      this.#next = null;
      await this.#onWave(first);
    }
    [this.#isStepping, this.#next] = [false, null];
  }
}
