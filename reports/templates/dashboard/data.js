const DATA = JSON.parse(byId("data").textContent);
const METRICS = new Map(DATA.metrics);
const cellName = (cell) => `${cell.target} ${cell.scheme} ${cell.implementation}`;

// Ring-LWE's operations stand where the KEM's do.
const TWINS = new Map([["encaps", "encrypt"], ["decaps", "decrypt"]]);
const MAIN = ["keygen", "encaps", "decaps"];
const label = (operation) =>
  TWINS.has(operation) ? `${operation} / ${TWINS.get(operation)}` : operation;

function figure(cell, operation, metric) {
  const name = Object.hasOwn(cell.values, operation) ? operation : TWINS.get(operation);
  return cell.values[name]?.[metric];
}

const time = (cell, operation) => figure(cell, operation, cell.unit);

function peakStack(cell) {
  const stacks = MAIN.map((o) => figure(cell, o, "stack_bytes")).filter((x) => x != null);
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
