//! A country's colour, and the sixteen shades that the game makes of it.

use super::Rgb;
use crate::engine::keys;
use crate::format::ini::value;
use crate::format::sprite::Palette;
use crate::model::rules::{Object, Rules};

/// Where in a palette the shades begin.
const FIRST_SHADE: usize = 16;

/// A line of `[Colors]`: hue, saturation and value, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HouseColor(pub [u8; 3]);

impl HouseColor {
    /// `None` if the country has no colour that `[Colors]` defines.
    pub fn of(rules: &Rules, country: &Object) -> Option<HouseColor> {
        let line = rules.color_text(country.reference(keys::country::COLOR)?)?;
        let mut numbers = value::items(line).map(|text| value::decimal(text).clamp(0, 255) as u8);
        Some(HouseColor([numbers.next()?, numbers.next()?, numbers.next()?]))
    }

    /// As a screen shows it.
    pub fn rgb(self) -> Rgb {
        let [hue, saturation, value] = self.0.map(f32::from);
        let channel = |offset: f32| {
            let sector = (offset + hue / 255.0 * 6.0) % 6.0;
            let distance = sector.min(4.0 - sector).clamp(0.0, 1.0);
            (value * (1.0 - saturation / 255.0 * distance)).round() as u8
        };
        [channel(5.0), channel(3.0), channel(1.0)]
    }

    /// Puts its shades into a palette, from light to dark.
    pub fn paint(self, palette: &mut Palette) {
        let [hue, saturation, value] = self.0;
        for step in 0..16 {
            let steps = step as f32;
            let richness = (50.0 + steps * 8.0 / 3.0).to_radians().sin();
            let darkening: f32 = if step == 0 { 11.25 } else { 20.0 + steps * 14.0 / 3.0 };
            let saturation = (f32::from(saturation) * richness) as u8;
            let value = (f32::from(value) * darkening.to_radians().cos()) as u8;
            palette.0[FIRST_SHADE + step] = HouseColor([hue, saturation, value]).rgb();
        }
    }
}
