// Connecting the pointer, the keys and the buttons to the viewer, and starting it.

/** A press that moves no further than this, in pixels, is a click. */
const CLICK_SLACK = 3;

/** @param {Viewer} viewer */
function connectWheel(viewer) {
  const { view } = viewer;
  /** @param {WheelEvent} event */
  function onWheel(event) {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const [dx, dy] = [event.deltaX * pixels, event.deltaY * pixels];
    const { x, y } = viewer.pointOf(event);
    event.preventDefault();
    if (event.ctrlKey) view.zoomRanks(2 ** (-dy / 250), y);
    else if (event.shiftKey || x < LABEL_WIDTH) view.pan(0, dx + dy);
    else if (Math.abs(dx) > Math.abs(dy)) view.pan(dx, 0);
    else view.zoom(2 ** (-dy / 250), view.timeAt(x));
    viewer.refreshSmoothly();
  }
  viewer.canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** @param {Viewer} viewer */
function connectPointer(viewer) {
  const { view, canvas } = viewer;
  /** @type {{last: Point, travelled: number} | undefined} */
  let drag;

  canvas.addEventListener("pointerdown", (event) => {
    drag = { last: viewer.pointOf(event), travelled: 0 };
  });
  addEventListener("pointermove", (event) => {
    const point = viewer.pointOf(event);
    viewer.pointer = drag === undefined && event.target === canvas ? event : undefined;
    if (drag === undefined) {
      if (viewer.showTooltip()) viewer.paint();
      return;
    }
    const [dx, dy] = [drag.last.x - point.x, drag.last.y - point.y];
    drag = { last: point, travelled: drag.travelled + Math.hypot(dx, dy) };
    view.pan(dx, dy);
    viewer.refreshSmoothly();
  });
  addEventListener("pointerup", (event) => {
    if (drag === undefined) return;
    const point = viewer.pointOf(event);
    if (drag.travelled <= CLICK_SLACK) {
      const [item] = itemsAtPoint(view, viewer.drawnFlights, point);
      const time = Math.round(Math.max(view.from, Math.min(view.timeAt(point.x), view.to)));
      viewer.goTo(time, view.trace.lanes[view.laneAt(point.y)]?.rank ?? view.rank, item);
    }
    drag = undefined;
    viewer.refresh();
  });
}

/**
 * @param {Viewer} viewer
 * @returns {[keys: string[], control: string, action: () => unknown][]}
 */
function commandsOf(viewer) {
  const { view } = viewer;
  const page = () => Math.max(1, Math.floor(view.plotHeight / view.pitch));
  const help = /** @type {HTMLElement & {showModal(): void}} */ (find("#help"));
  return [
    [["+", "="], "#zoom-in", () => viewer.zoom(2)],
    [["-"], "#zoom-out", () => viewer.zoom(0.5)],
    [["]"], "#ranks-in", () => view.zoomRanks(2)],
    [["["], "#ranks-out", () => view.zoomRanks(0.5)],
    [["0"], "#reset", () => viewer.reset()],
    [["ArrowLeft"], "#previous", () => viewer.step(-1)],
    [["ArrowRight"], "#next", () => viewer.step(1)],
    [[","], "", () => viewer.step(-1, true)],
    [["."], "", () => viewer.step(1, true)],
    [["Shift+ArrowLeft"], "", () => view.pan(-view.plotWidth / 4, 0)],
    [["Shift+ArrowRight"], "", () => view.pan(view.plotWidth / 4, 0)],
    [["ArrowUp"], "", () => viewer.goToLane(view.lane - 1)],
    [["ArrowDown"], "", () => viewer.goToLane(view.lane + 1)],
    [["PageUp"], "", () => viewer.goToLane(view.lane - page())],
    [["PageDown"], "", () => viewer.goToLane(view.lane + page())],
    [["Home"], "", () => viewer.goToLane(0)],
    [["End"], "", () => viewer.goToLane(Infinity)],
    [["Enter"], "", () => viewer.nextItem()],
    [["f"], "", () => viewer.nextMark()],
    [["s"], "", () => viewer.nextCall(view.site)],
    [["Escape"], "", () => (view.selected = view.site = undefined)],
    [["c"], "#show-path", () => (view.showsPath = !view.showsPath)],
    [["p"], "#show-packets", () => (view.showsPackets = !view.showsPackets)],
    [[], "#fit-ranks", () => view.setPitch(view.wantedPitch === 0 ? Infinity : 0)],
    [["g"], "", () => input("#destination").focus()],
    [["?"], "#show-help", () => help.showModal()],
  ];
}

/**
 * Whether the key means something to what has the focus.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  /** @param {string} selector */
  const isIn = (selector) => target instanceof Element && target.closest(selector) !== null;
  // AltGr, which many keyboards need for brackets, can come as Ctrl and Alt together.
  if (metaKey || (key.length === 1 ? ctrlKey && !altKey : ctrlKey || altKey)) return true;
  if (isIn("#help, #destination")) return true;
  if (key === "Enter") return isIn("button, summary");
  return isIn("aside") && /^(ArrowUp|ArrowDown|Page.*|Home|End)$/.test(key);
}

/** @param {Viewer} viewer */
function connectCommands(viewer) {
  const commands = commandsOf(viewer);
  for (const [, control, action] of commands)
    if (control !== "")
      find(control).addEventListener("click", () => {
        action();
        viewer.refresh();
      });
  addEventListener("keydown", (event) => {
    const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
    const command = commands.find(([keys]) => keys.includes(key));
    if (command === undefined || isTaken(event)) return;
    event.preventDefault();
    command[2]();
    viewer.refresh();
  });
}

/** @param {Viewer} viewer */
function connectDestination(viewer) {
  const field = input("#destination");
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => field.setCustomValidity(""));
  field.addEventListener("keydown", (event) => event.key === "Escape" && viewer.canvas.focus());
  find("#go").addEventListener("submit", (event) => {
    event.preventDefault();
    field.setCustomValidity(viewer.goToTyped(field.value));
    if (field.reportValidity()) viewer.canvas.focus();
    viewer.refresh();
  });
}

/** @param {Trace} trace */
function start(trace) {
  const viewer = new Viewer(trace);
  document.title = find("#title").textContent = trace.title;
  find("#notes").textContent = trace.notes.join(" ");
  showParts(trace);
  showMarks(trace, (mark) => {
    viewer.visit(mark);
    viewer.refresh();
  });
  showProfile(trace, (site) => {
    viewer.nextCall(site);
    viewer.refresh();
  });
  connectWheel(viewer);
  connectPointer(viewer);
  connectCommands(viewer);
  connectDestination(viewer);

  function followAddress() {
    applyAddress(viewer.view, location.hash);
    viewer.redraw();
  }
  viewer.reset();
  viewer.redraw();
  followAddress();
  addEventListener("hashchange", followAddress);
  new ResizeObserver(() => viewer.redraw()).observe(viewer.canvas);
  return viewer;
}

const viewer = start(readTrace(JSON.parse(find("#trace").textContent ?? "")));
