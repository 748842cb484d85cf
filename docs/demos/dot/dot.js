const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let x = 20;
let speed = 2; // STAGE: moving

// STAGE: moving
function move() {
  x += speed;
  // | if (x > 320) x = 0; // STAGE: ..bouncing
  if (x < 0 || x > 300) speed = -speed; // STAGE: bouncing
}
// STAGE_END

function frame() {
  move(); // STAGE: moving
  pen.clearRect(0, 0, 320, 120);
  pen.fillRect(x, 50, 20, 20);
  requestAnimationFrame(frame);
}

frame();
