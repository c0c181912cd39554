// Runs a course notebook when it is shown. The server says which notebooks are the course's, and what they shipped with.
import { fitToScreen } from "./narrow.js";
import { codeCells, runQuietly, showStills, sourceOf } from "./outputs.js";

const MOST_KERNELS = 2; // a lesson and its problem set

class Lesson {
  state = "still"; // or "live", "restarting", or "stopped" once the learner or a crash has ended its kernel
  shownSince = new Set(); // the other notebooks, in any browser tab, that have come to the front since this one

  constructor(panel, jupyter, shipped) {
    Object.assign(this, { panel, jupyter, shipped, session: panel.sessionContext, path: panel.context.path });
    this.banner = this.makeBanner();
    this.savedText = this.text;
    showStills(panel, shipped.cells);
    this.forgetNewOutputs();

    this.channel = new BroadcastChannel(`pcatutor ${this.session.sessionManager.serverSettings.baseUrl}`);
    this.channel.onmessage = ({ data }) => this.giveWayTo(data);
    panel.disposed.connect(() => this.channel.close());
    // The kernel then holds the only copy of the learner's choices for that file.
    panel.node.addEventListener("change", ({ target }) => (this.hasUpload ||= target.type === "file"), true);
    panel.context.saveState.connect((_, state) => state === "completed" && (this.savedText = this.text));
    panel.model.stateChanged.connect(() => queueMicrotask(() => this.forgetNewOutputs()));
    this.session.statusChanged.connect((_, status) => this.kernelBecame(status));
    this.session.kernelChanged.connect((_, { oldValue, newValue }) => {
      if (oldValue && oldValue.id !== newValue?.id) this.kernelBecame("dead");
    });
  }

  get text() {
    return JSON.stringify(this.panel.content.widgets.map(({ model }) => [model.type, model.sharedModel.getSource()]));
  }

  get isAsShipped() {
    if (this.panel.isDisposed || this.panel.context.path !== this.path) return false;
    const [ours, theirs] = [this.shipped.cells.map((cell) => cell.source), codeCells(this.panel).map(sourceOf)];
    return JSON.stringify(ours) === JSON.stringify(theirs);
  }

  get isShown() {
    return this.panel.isVisible && !document.hidden;
  }

  // Outputs that can be had again by opening the notebook are nothing to ask about saving.
  forgetNewOutputs() {
    if (this.panel.model?.dirty && !this.hasOwnOutputs && this.text === this.savedText) this.panel.model.dirty = false;
  }

  cameToFront() {
    if (!this.isShown) return;
    this.shownSince.clear();
    this.channel.postMessage(this.path);
    ask(this.jupyter, this.path, "POST");
    this.wake();
  }

  async wake() {
    if (this.state !== "still" || !this.isShown) return;
    if (!this.isAsShipped) return this.offer("You have changed this notebook's code, so it has not been run.");
    if (this.shipped.shadow) return this.offer(`This notebook has not been run, because it could load ${this.shipped.shadow}.`);
    this.state = "live";
    const kernel = await this.readyKernel();
    if (kernel && this.isAsShipped) runQuietly(this.panel, kernel);
  }

  async readyKernel() {
    await Promise.all([this.session.ready, this.ending]);
    if (!this.session.session?.kernel) await this.session.changeKernel({ name: "python3" });
    const kernel = this.session.session?.kernel;
    return (await kernel?.info)?.language_info.name === "python" ? kernel : null;
  }

  kernelBecame(status) {
    if (this.panel.isDisposed) return;
    if (status === "restarting") {
      this.fallStill("restarting");
    } else if (status === "idle" && this.state === "restarting") {
      this.state = "still";
      this.wake();
    } else if (["autorestarting", "dead"].includes(status) && this.state !== "still") {
      // Running it again unasked could crash it again, for ever.
      this.fallStill("stopped");
      this.offer("This notebook's kernel has stopped. Your answers are kept.");
    }
  }

  fallStill(state) {
    this.state = state;
    this.banner.hide();
    showStills(this.panel, this.shipped.cells);
  }

  giveWayTo(path) {
    if (path !== this.path) this.shownSince.add(path);
    const cannotSave = this.panel.node.querySelector(".pt-exercise [role=note]"); // its answers are only in the kernel
    const isNeeded = this.isShown || this.hasUpload || cannotSave || !this.isAsShipped;
    if (isNeeded || this.shownSince.size < MOST_KERNELS) return;
    this.fallStill("still");
    this.ending = this.session.ready.then(() => this.session.shutdown());
  }

  offer(words) {
    this.banner.node.firstChild.textContent = words;
    this.banner.show();
  }

  makeBanner() {
    const banner = new this.jupyter.Widget();
    banner.addClass("pt-banner");
    banner.node.style.cssText =
      "display: flex; gap: 12px; align-items: center; min-height: 52px; padding: 0 16px;" +
      "color: var(--jp-ui-font-color1); background: var(--jp-layout-color2)";
    banner.node.innerHTML =
      '<span role="status"></span><button class="jp-mod-styled" style="flex: none; color: #fff; background: #0b62a4">' +
      "Run all cells</button>";
    banner.node.lastChild.addEventListener("click", async () => {
      await this.readyKernel();
      this.jupyter.NotebookActions.runCells(this.panel.content, codeCells(this.panel), this.session);
    });
    this.jupyter.NotebookActions.executionScheduled.connect((_, { notebook }) => {
      if (notebook !== this.panel.content) return;
      banner.hide();
      this.hasOwnOutputs ||= !this.isAsShipped;
      if (this.state !== "restarting") this.state = "live";
    }, this.panel);
    banner.hide();
    this.panel.contentHeader.addWidget(banner);
    return banner;
  }
}

async function ask({ ServerConnection }, path, method) {
  const settings = ServerConnection.makeSettings();
  const url = `${settings.baseUrl}pcatutor/notebook?${new URLSearchParams({ path })}`;
  const response = await ServerConnection.makeRequest(url, { method }, settings).catch(() => null);
  return response?.status === 200 ? response.json() : null;
}

// The explorer's "Keep in this notebook": its Python goes into a new cell below it, in any notebook.
async function keepCode(panel, { NotebookActions }, event) {
  const notebook = panel.content;
  const place = notebook.widgets.findIndex(({ node }) => node.contains(event.target)) + 1;
  if (!place) return;
  event.preventDefault();
  panel.model.sharedModel.insertCell(place, { cell_type: "code", source: event.detail, metadata: { trusted: true } });
  notebook.activeCellIndex = place;
  const cell = notebook.widgets[place];
  await NotebookActions.runCells(notebook, [cell], panel.sessionContext);
  cell.node.scrollIntoView({ block: "start" });
}

export function watch(tracker, jupyter) {
  const lessons = new WeakMap();
  const showCurrent = () => lessons.get(tracker.currentWidget)?.cameToFront();
  tracker.currentChanged.connect(() => requestAnimationFrame(showCurrent));
  document.addEventListener("visibilitychange", showCurrent);
  tracker.widgetAdded.connect(async (_, panel) => {
    panel.node.addEventListener("pcatutor-keep", (event) => keepCode(panel, jupyter, event));
    const [shipped] = await Promise.all([ask(jupyter, panel.context.path, "GET"), panel.context.ready]);
    if (!shipped || panel.isDisposed) return;
    fitToScreen(panel);
    lessons.set(panel, new Lesson(panel, jupyter, shipped));
    await panel.revealed;
    lessons.get(panel).cameToFront();
  });
}
