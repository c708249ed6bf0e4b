/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** How long the picture must rest before the detail under it is drawn. */
const restMilliseconds = 120;
/** Pixels that are drawn around what is seen, so that a small move needs nothing new. */
const detailMargin = 192;

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Before and after under a divider. An overview of the whole picture is always there, and at 100% a detail of what is
 * seen lies over it. Places are in pixels of the picture.
 */
class Viewer {
  #frame;
  #split;
  #zoom;
  #onWantsDetail;
  /** @type {Facts | undefined} */
  #facts;
  #isZoomed = false;
  #centre = { x: 0, y: 0 };
  /** @type {Area | undefined} */
  #detail;
  #restTimer = 0;

  /**
   * @param {HTMLElement} card
   * @param {(part: Area) => void} onWantsDetail
   */
  constructor(card, onWantsDetail) {
    this.#frame = card.querySelector(".frame");
    this.#split = card.querySelector("[name=split]");
    this.#zoom = card.querySelector("[name=zoom]");
    this.#onWantsDetail = onWantsDetail;
    this.#split.oninput = () => this.#placeDivider();
    this.#zoom.onclick = () => this.#toggleZoom(this.#centre);
    this.#frame.ondblclick = (event) => this.#toggleZoom(this.#placeOf(event));
    this.#frame.onpointerdown = (event) => this.#beginDrag(event);
    this.#frame.onlostpointercapture = () => (this.#frame.onpointermove = null);
    this.#frame.onkeydown = (event) => this.#pressKey(event);
    new ResizeObserver(() => this.#layOut()).observe(this.#frame);
    this.#placeDivider();
  }

  /** @param {Outcome} overview */
  showOverview({ facts, files }) {
    const { whole, closeUp, pixelAspect } = facts;
    if (!this.#facts) this.#centre = { x: closeUp.x + closeUp.width / 2, y: closeUp.y + closeUp.height / 2 };
    this.#facts = facts;
    this.#detail = undefined;
    this.#frame.style.aspectRatio = String((whole.width * pixelAspect) / whole.height);
    this.#load("overview", files);
    this.#layOut();
  }

  /**
   * @param {Area} part
   * @param {Outcome} detail
   */
  showDetail(part, { files }) {
    this.#detail = part;
    this.#load("detail", files);
    this.#layOut();
  }

  close() {
    clearTimeout(this.#restTimer);
    this.#facts = undefined;
    for (const image of this.#frame.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  }

  /**
   * A detail gets new elements, since the old ones would go on showing their last pictures in the new place.
   * @param {"overview" | "detail"} kind
   * @param {Record<string, Blob>} files
   */
  #load(kind, files) {
    for (const side of ["before", "after"]) {
      const old = this.#frame.querySelector(`.${side} .${kind}`);
      const image = kind === "detail" ? Object.assign(new Image(), { className: kind, alt: "" }) : old;
      URL.revokeObjectURL(old.src);
      image.src = URL.createObjectURL(files[`${side}.jpg`]);
      old.replaceWith(image);
    }
  }

  /** @returns {{across: number, down: number, seen: Area}} CSS pixels for one of the picture, and what the frame covers */
  #view() {
    const { whole, pixelAspect } = this.#facts;
    const frame = this.#frame.getBoundingClientRect();
    const fitting = Math.min(frame.width / (whole.width * pixelAspect), frame.height / whole.height);
    const down = this.#isZoomed ? 1 / devicePixelRatio : fitting;
    const across = down * pixelAspect;
    const [width, height] = [frame.width / across, frame.height / down];
    const start = (centre, span, all) => (span >= all ? (all - span) / 2 : clamp(centre - span / 2, 0, all - span));
    const x = Math.round(start(this.#centre.x, width, whole.width));
    const y = Math.round(start(this.#centre.y, height, whole.height));
    return { across, down, seen: { x, y, width, height } };
  }

  /**
   * @param {Area} area
   * @param {number} margin
   * @returns {Area} the whole pixels of the picture that lie within `margin` of `area`
   */
  #around({ x, y, width, height }, margin) {
    const [left, top] = [Math.max(x - margin, 0), Math.max(y - margin, 0)];
    const right = Math.min(Math.ceil(x + width + margin), this.#facts.whole.width);
    const bottom = Math.min(Math.ceil(y + height + margin), this.#facts.whole.height);
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  #layOut() {
    if (!this.#facts) return;
    const { across, down, seen } = this.#view();
    for (const image of this.#frame.querySelectorAll("img")) {
      const area = image.className === "overview" ? this.#facts.whole : this.#isZoomed && this.#detail;
      image.hidden = !area;
      if (!area) continue;
      image.style.left = `${(area.x - seen.x) * across}px`;
      image.style.top = `${(area.y - seen.y) * down}px`;
      image.style.width = `${area.width * across}px`;
      image.style.height = `${area.height * down}px`;
    }
    clearTimeout(this.#restTimer);
    if (this.#isZoomed && !this.#detailCovers(this.#around(seen, 0)))
      this.#restTimer = setTimeout(() => this.#onWantsDetail(this.#around(seen, detailMargin)), restMilliseconds);
  }

  /** @param {Area} area */
  #detailCovers({ x, y, width, height }) {
    const held = this.#detail;
    return held && held.x <= x && held.y <= y && x + width <= held.x + held.width && y + height <= held.y + held.height;
  }

  #placeDivider() {
    this.#frame.style.setProperty("--split", `${this.#split.value}%`);
  }

  /** @param {MouseEvent} event */
  #placeOf({ clientX, clientY }) {
    const { across, down, seen } = this.#view();
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: seen.x + (clientX - left) / across, y: seen.y + (clientY - top) / down };
  }

  /** @param {{x: number, y: number}} centre */
  #toggleZoom(centre) {
    this.#isZoomed = !this.#isZoomed;
    this.#centre = centre;
    this.#zoom.setAttribute("aria-pressed", String(this.#isZoomed));
    this.#frame.classList.toggle("zoomed", this.#isZoomed);
    this.#layOut();
  }

  /**
   * @param {number} right in CSS pixels
   * @param {number} below
   */
  #moveView(right, below) {
    const { across, down, seen } = this.#view();
    const { whole } = this.#facts;
    const within = (centre, span, all) => clamp(centre, span / 2, all - span / 2);
    this.#centre = {
      x: within(within(this.#centre.x, seen.width, whole.width) + right / across, seen.width, whole.width),
      y: within(within(this.#centre.y, seen.height, whole.height) + below / down, seen.height, whole.height),
    };
    this.#layOut();
  }

  /** @param {PointerEvent} first */
  #beginDrag(first) {
    if (first.button !== 0) return;
    const pans = this.#isZoomed && first.target === this.#frame;
    let last = first;
    this.#frame.setPointerCapture(first.pointerId);
    this.#frame.onpointermove = (event) => {
      if (event.pointerId !== first.pointerId) return;
      if (pans) {
        this.#moveView(last.clientX - event.clientX, last.clientY - event.clientY);
      } else {
        const { left, width } = this.#frame.getBoundingClientRect();
        this.#split.value = (100 * (event.clientX - left)) / width;
        this.#placeDivider();
      }
      last = event;
    };
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (!this.#isZoomed || !(event.key in arrows)) return;
    event.preventDefault();
    const [right, below] = arrows[event.key];
    this.#moveView((right * this.#frame.clientWidth) / 4, (below * this.#frame.clientHeight) / 4);
  }
}
