//! Draws the sample's cameos, and writes them with their palette to `assets/sample/ECACHE01.MIX`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/all/archive.rs"]
mod archive;

const WIDTH: usize = 64;
const HEIGHT: usize = 48;
const HORIZON: f32 = 31.0;

/// The palette is eight ramps of this many shades, from dark to light.
const SHADES: usize = 32;

/// One ramp of the palette.
#[derive(Clone, Copy)]
enum Ink {
    Steel,
    Azure,
    Ember,
    Olive,
    Ground,
    Sky,
    Flame,
    Crystal,
}

use Ink::{Azure, Crystal, Ember, Flame, Ground, Olive, Sky, Steel};

/// The middle shade of each ramp, with six bits for a channel.
const RAMPS: [[f32; 3]; 8] = [
    [29.0, 31.0, 34.0],
    [13.0, 31.0, 52.0],
    [52.0, 19.0, 11.0],
    [33.0, 35.0, 19.0],
    [29.0, 23.0, 18.0],
    [36.0, 31.0, 35.0],
    [63.0, 44.0, 9.0],
    [14.0, 50.0, 22.0],
];

fn palette() -> Vec<u8> {
    let mut bytes = Vec::new();
    for middle in RAMPS {
        for shade in 0..SHADES {
            let light = shade as f32 / (SHADES / 2) as f32;
            for channel in middle {
                let level = if light < 1.0 {
                    channel * light
                } else {
                    channel + (63.0 - channel) * (light - 1.0) * 0.8
                };
                bytes.push(level as u8);
            }
        }
    }
    bytes
}

struct Canvas {
    pixels: Vec<u8>,
    /// The owner's colour.
    trim: Ink,
}

impl Canvas {
    fn new(trim: Ink) -> Canvas {
        let mut canvas = Canvas { pixels: vec![0; WIDTH * HEIGHT], trim };
        canvas.paint(Sky, |_, y| Some(9.0 + y * 0.5));
        canvas.paint(Ground, |x, y| {
            if y > HORIZON + (x / 9.0).sin() { Some(34.0 - y * 0.55) } else { None }
        });
        canvas
    }

    /// `shade` gives the lightness of a pixel, if the shape covers it.
    fn paint(&mut self, ink: Ink, shade: impl Fn(f32, f32) -> Option<f32>) {
        for (position, pixel) in self.pixels.iter_mut().enumerate() {
            if let Some(shade) =
                shade((position % WIDTH) as f32 + 0.5, (position / WIDTH) as f32 + 0.5)
            {
                *pixel = (ink as usize * SHADES + (shade as usize).clamp(1, SHADES - 1)) as u8;
            }
        }
    }

    /// A polygon from pairs of x and y. It is lit from above, and has a dark edge below.
    fn shape(&mut self, ink: Ink, shade: f32, numbers: &[i8]) {
        let corners: Vec<[f32; 2]> =
            numbers.as_chunks().0.iter().map(|pair: &[i8; 2]| pair.map(f32::from)).collect();
        let top = corners.iter().map(|corner| corner[1]).fold(f32::MAX, f32::min);
        let covers = |x: f32, y: f32| {
            let mut is_inside = false;
            for (&[x1, y1], &[x2, y2]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                is_inside ^= (y1 > y) != (y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1);
            }
            is_inside
        };
        self.paint(ink, |x, y| match [covers(x, y - 1.0), covers(x, y), covers(x, y + 1.0)] {
            [_, false, _] => None,
            [false, ..] => Some(shade + 6.0),
            [.., false] => Some(shade - 6.0),
            _ => Some(shade + 2.0 - (y - top) * 0.3),
        });
    }

    fn block(&mut self, ink: Ink, shade: f32, [left, top, right, bottom]: [i8; 4]) {
        self.shape(ink, shade, &[left, top, right, top, right, bottom, left, bottom]);
    }

    fn ball(&mut self, ink: Ink, shade: f32, [x, y, radius]: [i8; 3]) {
        let [middle_x, middle_y, radius] = [x, y, radius].map(f32::from);
        self.paint(ink, |x, y| {
            let slope = (x - middle_x + y - middle_y) / radius;
            if (x - middle_x).hypot(y - middle_y) < radius {
                Some(shade - 4.0 * slope)
            } else {
                None
            }
        });
    }

    fn soldier(&mut self) -> &mut Canvas {
        self.shape(Steel, 7.0, &[22, 29, 32, 29, 37, 44, 32, 44, 27, 35, 23, 44, 18, 44]);
        self.shape(self.trim, 15.0, &[20, 15, 34, 15, 32, 30, 22, 30]);
        self.ball(Steel, 13.0, [27, 10, 5]);
        self.block(Flame, 17.0, [28, 9, 32, 11]);
        self
    }

    fn chassis(&mut self, wheels: &[i8]) -> &mut Canvas {
        if wheels.len() > 3 {
            self.shape(Steel, 5.0, &[7, 33, 57, 33, 53, 42, 11, 42]);
        }
        self.shape(self.trim, 14.0, &[10, 26, 50, 26, 58, 35, 6, 35]);
        for &x in wheels {
            self.ball(Steel, 8.0, [x, 38, if wheels.len() > 3 { 3 } else { 6 }]);
            self.ball(Steel, 18.0, [x, 38, 1]);
        }
        self
    }

    fn hall(&mut self, top: i8) -> &mut Canvas {
        self.block(Steel, 14.0, [8, top, 56, 42]);
        self.block(self.trim, 15.0, [6, top - 3, 58, top + 1]);
        for left in [12, 19, 26] {
            self.block(Flame, 16.0, [left, top + 4, left + 4, top + 7]);
        }
        self.block(Steel, 4.0, [38, top + 5, 52, 42]);
        self
    }
}

const TRACKS: &[i8] = &[14, 23, 32, 41, 50];

type Drawing = fn(&mut Canvas);

#[rustfmt::skip]
const CAMEOS: &[(&str, Ink, Drawing)] = &[
    ("TROOP", Olive, |c| c.soldier().block(Steel, 5.0, [26, 20, 48, 23])),
    ("SAPP", Flame, |c| c.soldier().block(Ember, 14.0, [34, 27, 45, 36])),
    ("LANC", Azure, |c| c.soldier().shape(Steel, 8.0, &[12, 16, 50, 8, 51, 14, 13, 21])),
    ("ZEAL", Ember, |c| c.soldier().shape(Flame, 18.0, &[32, 21, 52, 12, 49, 19, 60, 21, 50, 28])),
    ("SHAD", Ember, |c| c.soldier().shape(Steel, 4.0, &[27, 3, 35, 17, 58, 18, 34, 21, 30, 40, 10, 42])),
    ("CRAW", Olive, |c| c.chassis(TRACKS).shape(Steel, 16.0, &[10, 27, 12, 12, 38, 12, 46, 27])),
    ("HAUL", Olive, |c| c.chassis(&[15, 30, 48]).shape(Crystal, 15.0, &[10, 27, 13, 15, 19, 20, 25, 11, 31, 19, 37, 14, 40, 27])),
    ("BULW", Azure, |c| c.chassis(TRACKS).shape(Azure, 18.0, &[17, 27, 21, 17, 38, 17, 40, 20, 62, 19, 62, 22, 41, 23, 42, 27])),
    ("FERR", Azure, |c| c.chassis(&[15, 32, 49]).shape(Azure, 19.0, &[10, 27, 12, 18, 42, 18, 50, 27])),
    ("HOWI", Azure, |c| c.chassis(TRACKS).shape(Steel, 10.0, &[12, 27, 15, 18, 25, 18, 53, 3, 55, 7, 30, 23, 31, 27])),
    ("JACK", Ember, |c| c.chassis(&[15, 49]).shape(Steel, 8.0, &[20, 27, 25, 18, 48, 16, 48, 19, 33, 21, 38, 27])),
    ("SCOR", Ember, |c| c.chassis(TRACKS).shape(Flame, 13.0, &[16, 27, 26, 9, 31, 11, 27, 21, 37, 9, 42, 12, 35, 27])),
    ("COLO", Azure, |c| c.chassis(TRACKS).shape(Steel, 13.0, &[12, 27, 15, 9, 40, 9, 62, 11, 62, 14, 42, 15, 42, 18, 62, 19, 62, 22, 44, 27])),
    ("BURR", Ember, |c| c.chassis(TRACKS).shape(Steel, 19.0, &[14, 27, 20, 19, 42, 16, 63, 28, 42, 37, 40, 27])),
    ("KEST", Azure, |c| c.shape(Azure, 15.0, &[5, 8, 15, 17, 30, 17, 24, 5, 43, 16, 60, 22, 42, 25, 21, 36, 28, 25, 8, 23])),
    ("MOTH", Ember, |c| c.shape(Ember, 14.0, &[32, 12, 59, 4, 53, 21, 38, 22, 46, 32, 32, 27, 18, 32, 26, 22, 11, 21, 5, 4])),
    ("YARD", Olive, |c| c.hall(29).shape(Flame, 14.0, &[14, 26, 14, 5, 52, 8, 52, 19, 50, 19, 50, 11, 19, 10, 19, 26])),
    ("REAC", Olive, |c| c.hall(32).shape(Steel, 20.0, &[17, 29, 23, 16, 21, 6, 41, 6, 39, 16, 45, 29])),
    ("REFI", Olive, |c| c.hall(29).shape(Crystal, 12.0, &[12, 26, 12, 9, 24, 9, 24, 21, 28, 21, 28, 13, 40, 13, 40, 26])),
    ("MBAR", Azure, |c| c.hall(28).shape(Azure, 19.0, &[14, 25, 14, 6, 33, 10, 16, 15, 16, 25])),
    ("CSHR", Ember, |c| c.hall(30).shape(Ember, 11.0, &[14, 27, 32, 3, 50, 27])),
    ("MWOR", Azure, |c| c.hall(23).shape(Steel, 10.0, &[8, 20, 22, 10, 22, 20, 38, 10, 38, 20, 54, 10, 54, 20])),
    ("CFOR", Ember, |c| c.hall(25).shape(Flame, 14.0, &[13, 22, 15, 4, 22, 4, 24, 22, 30, 22, 32, 9, 38, 9, 40, 22])),
    ("MAST", Olive, |c| c.hall(33).shape(Steel, 21.0, &[28, 30, 30, 21, 21, 15, 19, 4, 45, 19, 34, 22, 36, 30])),
    ("MPAD", Azure, |c| c.hall(33).shape(Azure, 20.0, &[4, 24, 60, 24, 50, 30, 14, 30])),
    ("CROO", Ember, |c| c.hall(33).shape(Ember, 18.0, &[7, 12, 18, 24, 46, 24, 57, 12, 50, 30, 14, 30])),
    ("MTOW", Azure, |c| c.shape(Azure, 15.0, &[20, 43, 26, 19, 21, 19, 22, 9, 40, 9, 41, 12, 59, 12, 59, 15, 42, 19, 37, 19, 43, 43])),
    ("CSPI", Ember, |c| c.shape(Ember, 15.0, &[20, 43, 28, 20, 24, 3, 31, 15, 42, 3, 36, 21, 44, 43])),
];

fn main() -> std::io::Result<()> {
    let mut files = vec![("CAMEO.PAL".to_owned(), palette())];
    for &(name, trim, draw) in CAMEOS {
        let mut canvas = Canvas::new(trim);
        draw(&mut canvas);
        files.push((format!("{name}ICON.SHP"), archive::sprite(WIDTH, &canvas.pixels)));
    }
    let members: Vec<(&str, &[u8])> =
        files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    std::fs::write("assets/sample/ECACHE01.MIX", archive::archive(&members))
}
