const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const FALL = 3;
const FLOOR = 250;
const REACH = 50; // STAGE: paddle
const ball = { x: 240, y: 0 };
const game = { paddle: 240, caught: 0 };

// STAGE: paddle
canvas.onpointermove = (event) => (game.paddle = event.offsetX);
// STAGE_END

function land() {
  if (Math.abs(ball.x - game.paddle) < REACH) game.caught += 1; // STAGE: score
  ball.x = 40 + 400 * Math.random();
  ball.y = 0;
}

function frame() {
  ball.y += FALL;
  if (ball.y > FLOOR) land();
  playdoc.values.caught = game.caught;
  pen.clearRect(0, 0, 480, 270);
  pen.fillStyle = "#ffd43b";
  pen.fillRect(ball.x - 8, ball.y - 8, 16, 16);
  pen.fillRect(game.paddle - REACH, FLOOR, 2 * REACH, 8); // STAGE: paddle
  requestAnimationFrame(frame);
}

frame();
