// The drawing pad's canvas. It only collects lines; Python turns them into pixels.
const SIDE = 224;

function render({ model, el }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  canvas.className = "nnbook-pad";
  canvas.setAttribute("aria-label", "Draw here");
  canvas.style.cssText = "display: block; background: black; cursor: crosshair; touch-action: none";
  const clear = Object.assign(document.createElement("button"), { textContent: "Clear" });
  clear.className = "jupyter-button";
  el.append(canvas, clear);

  const scale = SIDE / model.get("size");
  const pen = Object.assign(canvas.getContext("2d"), {
    strokeStyle: "white",
    lineCap: "round",
    lineJoin: "round",
    lineWidth: scale * model.get("pen"),
  });
  let unfinished = [];

  function paint() {
    pen.clearRect(0, 0, SIDE, SIDE);
    for (const stroke of [...model.get("strokes"), unfinished]) {
      pen.beginPath();
      for (let k = 0; k < stroke.length; k += 2) {
        pen.lineTo(scale * (stroke[k] + 0.5), scale * (stroke[k + 1] + 0.5));
      }
      pen.stroke();
    }
  }

  function extend(event) {
    unfinished.push(event.offsetX / scale - 0.5, event.offsetY / scale - 0.5);
    paint();
  }

  function report(strokes) {
    unfinished = [];
    model.set("strokes", strokes);
    model.save_changes();
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return; // only the pen, a finger or the main button draws
    canvas.setPointerCapture(event.pointerId);
    extend(event);
    extend(event); // twice, so that a tap leaves a dot
  };
  canvas.onpointermove = (event) => unfinished.length && extend(event);
  canvas.onlostpointercapture = () =>
    unfinished.length && report([...model.get("strokes"), unfinished]);
  clear.onclick = () => report([]);
  model.on("change:strokes", paint);
  paint();
}

export default { render };
