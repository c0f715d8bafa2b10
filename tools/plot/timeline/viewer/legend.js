// The legend.

/**
 * @param {string} name
 * @param {(pen: Pen) => void} paint on 24 by 12 pixels
 */
function legendEntry(name, paint) {
  const sample = Object.assign(document.createElement("canvas"), { width: 48, height: 24 });
  const pen = /** @type {Pen} */ (sample.getContext("2d"));
  pen.scale(2, 2);
  paint(pen);
  return element("li", sample, name);
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {boolean} [upright]
 */
const barEntry = (name, colour, upright = false) =>
  legendEntry(name, (pen) => {
    pen.fillStyle = colour;
    if (upright) pen.fillRect(20, 0, 1.5, 12);
    else pen.fillRect(0, 4, 24, 4);
  });

/** @param {View} view */
function showLegend(view) {
  const { trace } = view;
  const used = new Set();
  for (const lane of trace.lanes)
    for (const { kind, start, end } of lane.spans)
      if (end > start && !(view.isCompact && view.tracks.has(kind.track))) used.add(kind);
  const flightKinds = view.showsPackets ? trace.flightKinds : [];
  const waits = view.showsPackets && trace.flights.some((flight) => flight.waited > 0);
  find("#legend").replaceChildren(
    ...trace.spanKinds
      .filter((kind) => used.has(kind))
      .map((kind) =>
        legendEntry(kind.legend, (pen) =>
          paintSpan(pen, { x: 0, y: 0, width: 24, height: 12 }, kind),
        ),
      ),
    ...flightKinds.map((kind) =>
      legendEntry(kind.label, (pen) =>
        paintArrow(
          pen,
          [
            { x: 0, y: 6 },
            { x: 23, y: 6 },
          ],
          kind,
        ),
      ),
    ),
    ...(waits ? [barEntry("packet waiting for progress", trace.colours.wait)] : []),
    ...(view.showsPath ? [barEntry("critical path", trace.colours.path)] : []),
    ...(trace.showsFailure ? [barEntry("the run ends", trace.colours.finding, true)] : []),
  );
}
