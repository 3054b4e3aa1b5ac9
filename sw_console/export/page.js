const byId = (id) => document.getElementById(id);
const { rows, frames } = JSON.parse(byId("frames").textContent);
const [parts, legends] = [[...byId("parts").children], [...byId("legends").children]];
const beats = [...document.querySelectorAll(".beat")];
const [root, stage, slider] = [document.documentElement, byId("stage"), byId("slider")];
let now = 0;
let timer = null;
let scrolledTo = null; // where the script itself put the page, so as not to take that for the reader's doing

function spans(row) {
  const made = [];
  for (let at = 0; at < row.length; at += 2) {
    made.push(Object.assign(document.createElement("span"), { className: `s${row[at]}`, textContent: row[at + 1] }));
  }
  return made;
}

function draw(id, { columns, lines = [] }) {
  const pane = byId(id).firstChild;
  pane.style.setProperty("--columns", columns || 1);
  pane.style.setProperty("--rows", lines.length || 1);
  pane.replaceChildren(...lines.flatMap((line) => [...spans(rows[line]), "\n"]));
}

function copyOfContents(element) {
  return [...element.cloneNode(true).childNodes];
}

function drawPicture({ box, parts: used = [] }) {
  const picture = byId("map").lastChild;
  if (box) picture.setAttribute("viewBox", box);
  picture.replaceChildren(...used.flatMap((part) => copyOfContents(parts[part])));
  root.classList.toggle("pictured", Boolean(box));
}

function show(index) {
  beats[now].classList.remove("now");
  now = Math.max(0, Math.min(beats.length - 1, index));
  beats[now].classList.add("now");
  const [caption, map, side, legend] = frames[now];
  byId("caption").textContent = caption;
  draw("map", map);
  drawPicture(map);
  draw("side", side);
  byId("legend").replaceChildren(...copyOfContents(legends[legend]));
  root.classList.toggle("mapless", !map.box && !map.lines.length);
  slider.value = now;
  slider.setAttribute("aria-valuetext", caption);
  byId("back").disabled = now === 0;
  byId("next").disabled = now === beats.length - 1;
}

// The height at which the present step is read: a little under the map, or beside it.
function readingLine() {
  const top = stage.offsetWidth < root.clientWidth * 0.9 ? 0 : Math.max(stage.offsetHeight, innerHeight / 2);
  return top + (innerHeight - top) * 0.3;
}

function scrollToward(element, line) {
  scrollBy(0, element.getBoundingClientRect().top - line);
  scrolledTo = scrollY;
}

function go(index) {
  show(index);
  scrollToward(beats[now], readingLine() - 2);
}

function stop() {
  clearTimeout(timer);
  timer = null;
  root.classList.remove("playing");
}

function playFrom(index) {
  go(index);
  if (now === beats.length - 1) return stop();
  root.classList.add("playing");
  timer = setTimeout(() => playFrom(now + 1), Math.min(6000, 700 + 28 * beats[now].innerText.length));
}

function jump(index) {
  stop();
  go(index);
}

function followReader() {
  if (scrollY === scrolledTo) return;
  scrolledTo = null;
  stop();
  const line = readingLine();
  let [low, high] = [0, beats.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (beats[middle].getBoundingClientRect().top <= line) low = middle;
    else high = middle - 1;
  }
  if (scrollY + innerHeight >= root.scrollHeight - 1) low = beats.length - 1;
  if (low !== now) show(scrollY > 0 ? low : 0);
}

function toggle(id, name) {
  byId(id).onclick = () => {
    const top = beats[now].getBoundingClientRect().top;
    byId(id).setAttribute("aria-pressed", root.classList.toggle(name));
    if (scrollY > 0) scrollToward(beats[now], top);
  };
}

if (beats.length) {
  root.classList.add("live");
  slider.max = beats.length - 1;
  slider.oninput = () => jump(Number(slider.value));
  byId("back").onclick = () => jump(now - 1);
  byId("next").onclick = () => jump(now + 1);
  byId("play").onclick = () => (timer ? stop() : playFrom(now < beats.length - 1 ? now + 1 : 0));
  toggle("status", "status");
  toggle("working", "worked");
  beats.forEach((beat, index) => (beat.onclick = () => (stop(), show(index))));
  for (const link of document.querySelectorAll("dd a")) {
    link.onclick = (event) => {
      const heading = byId(link.hash.slice(1));
      event.preventDefault();
      stop();
      show(beats.findLastIndex((beat) => beat.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_FOLLOWING) + 1);
      scrollToward(heading, readingLine() - innerHeight * 0.1);
    };
  }
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) jump(now + by);
  });
  addEventListener("scroll", followReader, { passive: true });
  show(0);
  root.classList.toggle("starts-mapless", root.classList.contains("mapless"));
}
