const DATA = JSON.parse(byId("data").textContent);
const METRICS = new Map(DATA.metrics);
const cellName = (cell) => `${cell.target} ${cell.scheme} ${cell.implementation}`;

// Counterparts, such as encaps and encrypt, share a column, which goes by the first one's name.
const MAIN = DATA.steps.map(([first]) => first);
const counterparts = (operation) => DATA.steps.find((step) => step.includes(operation)) ?? [operation];
const label = (operation) => counterparts(operation).join(" / ");

function figure(cell, operation, metric) {
  const name = [operation, ...counterparts(operation)].find((each) => Object.hasOwn(cell.values, each));
  return cell.values[name]?.[metric];
}

const caveatBadge = (cell) =>
  cell.caveats.length > 0 && html("span", { class: "badge warn", title: cell.caveats.join(" ") }, "caveat");

const time = (cell, operation) => figure(cell, operation, cell.unit);

function peakStack(cell) {
  const stacks = cell.operations.map((o) => figure(cell, o, "stack_bytes")).filter((x) => x != null);
  return stacks.length ? Math.max(...stacks) : undefined;
}

const MEMORIES = new Map([
  ["ram", {
    name: "stack + static RAM",
    of: (cell, operation) =>
      figure(cell, operation, "stack_bytes") + (figure(cell, "all", "static_ram_bytes") ?? 0),
  }],
  ["stack", { name: "stack", of: (cell, operation) => figure(cell, operation, "stack_bytes") }],
  ["flash", { name: "flash", of: (cell) => figure(cell, "all", "flash_bytes") }],
]);

// Each cell's time and size for one operation, and whether it is a best trade-off. Rivals are
// all cells of the scheme, so that filtering never promotes one. An FPGA's size is its LUTs.
function tradeOffs(operation, memory) {
  const points = DATA.cells.map((cell) => {
    const luts = figure(cell, operation, "luts");
    const size = luts ?? MEMORIES.get(memory).of(cell, operation);
    const sizeName = luts == null ? `${MEMORIES.get(memory).name} (bytes)` : "LUTs, estimated";
    const panel = JSON.stringify([cell.target, cell.unit, sizeName]);
    return { cell, panel, sizeName, size, time: time(cell, operation) };
  }).filter((point) => point.size > 0 && point.time > 0);
  for (const rivals of groupBy(points, (point) => point.panel + point.cell.scheme)) {
    for (const p of rivals) {
      p.best = !rivals.some((q) =>
        q.time <= p.time && q.size <= p.size && (q.time < p.time || q.size < p.size));
    }
  }
  return points;
}
