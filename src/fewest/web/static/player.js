// Back, Run, Step and a slider, over the steps from 0 to `last`.

import { bindButtons, fromTemplate } from "./dom.js";
import { figure } from "./messages.js";

const FRAMES_A_SECOND = 30;

export class Player {
  step = 0;
  last = 0;
  stepsASecond = 4;
  #onStep;
  #buttons;
  #slider;
  #count;
  #timer = null;

  constructor(root, onStep) {
    root.append(fromTemplate("player"));
    this.#onStep = onStep;
    this.#slider = root.querySelector("input");
    this.#count = root.querySelector(".count");
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    this.#buttons = bindButtons(root, {
      back: () => this.#seek(this.step - 1),
      step: () => this.#seek(this.step + 1),
      run: () => (this.#timer ? this.pause() : this.#run()),
    });
  }

  /** Moves the controls alone. */
  show(step, last = this.last) {
    this.last = last;
    this.step = Math.max(0, Math.min(step, last));
    this.#slider.max = last;
    this.#slider.value = this.step;
    this.#count.textContent = `${figure(this.step)} of ${figure(last)}`;
    // Not `disabled`, which would drop the keyboard's focus.
    this.#buttons.back.setAttribute("aria-disabled", this.step === 0);
    this.#buttons.step.setAttribute("aria-disabled", this.step === last);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#buttons.run.textContent = "Run";
  }

  #seek(step) {
    this.pause();
    this.show(step);
    this.#onStep(this.step);
  }

  #run() {
    this.#buttons.run.textContent = "Pause";
    this.#tick(this.step === this.last ? 0 : this.step + 1);
  }

  #tick(step) {
    this.show(step);
    this.#onStep(this.step);
    if (this.step === this.last) return this.pause();
    const stride = Math.ceil(this.stepsASecond / FRAMES_A_SECOND);
    const delay = (1000 * stride) / this.stepsASecond;
    this.#timer = setTimeout(() => this.#tick(this.step + stride), delay);
  }
}
