// The little that JupyterLab asks of a prebuilt extension, written by hand so that there is nothing to build.
(() => {
  const here = document.currentScript.src;
  let scope;
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  async function extension() {
    const names = ["@jupyterlab/notebook", "@jupyterlab/services", "@lumino/widgets"];
    const [{ watch }, ...modules] = await Promise.all([import(new URL("live.js", here)), ...names.map(shared)]);
    const jupyter = Object.assign({}, ...modules);
    const plugin = {
      id: "pcatutor:live",
      autoStart: true,
      requires: [jupyter.INotebookTracker],
      activate: (app, tracker) => watch(tracker, jupyter),
    };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {}).pcatutor = { init: (given) => void (scope = given), get: extension };
})();
