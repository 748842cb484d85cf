//! Hands a frame's sounds to the page. The other side is `templates/arena/sound/`.

use super::Engine;

impl Engine {
    /// Keeps the sounds of the steps from now until `sounds`. The page calls it before live play and
    /// playback, and never before a seek or a load.
    pub(super) fn listen(&mut self) {
        self.player.run.now.sounds.listen();
    }

    /// Gives the sounds since `listen` and the latest step's loops, as seven numbers each: the file's
    /// place among the declared ones or -1 for a tone, hertz, seconds, volume, pitch, delay, and 1 for
    /// a loop.
    pub(super) fn sounds(&mut self) -> Vec<f64> {
        let run = &mut self.player.run;
        let files = &run.blueprint.spec.sounds;
        let mut numbers = Vec::new();
        for sound in run.now.sounds.take() {
            let place = files.iter().position(|file| Some(*file) == sound.file);
            numbers.extend_from_slice(&[
                place.map_or(-1.0, |place| place as f64),
                sound.hertz,
                sound.seconds,
                sound.volume,
                sound.pitch,
                sound.delay,
                sound.looped.into(),
            ]);
        }
        numbers
    }
}
