//! Each check fires on a small mistake, stays quiet on a near miss, and has a fix that works.
//!
//! The files of cases mirror `src/insight/check`. To add a case, copy one, leave its snapshot
//! empty (`@""`), and run `cargo insta test --review`, or paste in what the failing test prints.

mod case;
mod coverage;
mod harness;
mod together;

mod art;
mod art_files;
mod base_building;
mod files;
mod keys;
mod layering;
mod lobby;
mod map_logic;
mod map_objects;
mod map_rows;
mod prerequisites;
mod scripts;
mod sections;
mod syntax;
mod task_forces;
mod teams;
mod trigger_lines;
mod triggers;
mod values;
