//! Pictures of maps, with the files that they need from disk.

use std::path::Path;
use std::sync::Arc;

use super::locate::FileCopy;
use super::{Error, Result, Snapshot, Workspace, disk};
use crate::format::ini::Document;
use crate::insight::picture::{Image, MapPicture, Theater};
use crate::model::ai::{PlacedWaypoint, START_POSITIONS};
use crate::model::game::{Layer, MapSource, Mode};
use crate::model::terrain::MapShape;

/// Pixels to a unit of the map, which makes a cell 12 pixels wide.
const FILE_SCALE: f32 = 3.0;
/// In pixels.
const THUMBNAIL_HEIGHT: f32 = 88.0;
/// Those of the game itself.
const THEATER_FILES: [&str; 2] = ["TEMPERAT.INI", "SNOW.INI"];

/// All that it takes to draw a mod's maps, on any thread.
#[derive(Clone)]
pub struct Pictures {
    files: Snapshot,
    /// Each with its name.
    theaters: Arc<[(String, FileCopy)]>,
}

impl Workspace {
    /// Nothing is read yet.
    pub fn pictures(&self) -> Pictures {
        let mut names: Vec<String> = THEATER_FILES.map(String::from).into();
        names.extend(self.analysis.game.map().map(Theater::file_name));
        let found = names.into_iter().filter_map(|name| {
            let copy = self.layout.copies(&name).next()?;
            Some((name, copy))
        });
        Pictures { files: self.snapshot(), theaters: found.collect() }
    }

    /// Writes a PNG file. No other kind of file is replaced by one.
    pub fn write_picture(&self, path: &Path, png: Vec<u8>) -> Result<()> {
        if self.root().join(path).exists() && !disk::has_extension(path, "png") {
            return Err(Error(format!(
                "{} exists, and is no picture. Choose a name that ends in .png.",
                path.display()
            )));
        }
        self.write_report(path, png)
    }
}

fn starts_in(map: &Layer) -> i32 {
    if map.facts().mode == Mode::Skirmish { START_POSITIONS.into() } else { 0 }
}

impl Pictures {
    /// A theater's file that cannot be read only costs some colours.
    fn theater_of(&self, map: &Document) -> Theater {
        let name = Theater::file_name(map);
        let copy = self.theaters.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
        match copy.map(|(_, copy)| copy.read()) {
            Some(Ok(Some(bytes))) => Theater::read(&Document::parse(bytes)),
            Some(Ok(None) | Err(_)) | None => Theater::default(),
        }
    }

    /// The open map with all that it places.
    pub fn of_open_map(&self) -> Result<MapPicture> {
        let ai = self.files.analysis.ai();
        let theater = ai.game.map().map(|map| self.theater_of(map)).unwrap_or_default();
        MapPicture::of_open_map(ai, &theater).map_err(Error)
    }

    /// That picture with the waypoints, as a PNG file.
    pub fn png_of(&self, picture: &MapPicture) -> Result<Vec<u8>> {
        let ai = self.files.analysis.ai();
        let image = picture.flattened(
            FILE_SCALE,
            &ai.logic().waypoints,
            ai.game.map_layer().map_or(0, starts_in),
        );
        image.to_png().map_err(|error| Error(format!("Cannot make the picture: {error}.")))
    }

    /// The ground and the start positions of any map of the index, as it is on disk.
    pub fn thumbnail(&self, path: &Path) -> Option<Image> {
        let map = self.files.maps.index().get(path)?.files.map.unshelved();
        let shape = MapShape::of(&map.document).ok()?;
        let read = |path: &Path| Some(Document::parse(self.files.maps.places().bytes(path).ok()??));
        let whole = map.paths().filter_map(read).find(|text| text.section("IsoMapPack5").is_some());
        let text =
            whole.as_ref().filter(|text| MapShape::of(text) == Ok(shape)).unwrap_or(&map.document);
        let picture =
            MapPicture::of_ground(text, self.files.analysis.rules(), &self.theater_of(text))
                .ok()?;

        let mut starts = PlacedWaypoint::all_in(&map);
        starts.retain(|waypoint| waypoint.number < starts_in(&map));
        let longest = shape.extent().down.max(shape.extent().across / 2.0);
        Some(picture.flattened(THUMBNAIL_HEIGHT / longest, &starts, starts_in(&map)))
    }
}
