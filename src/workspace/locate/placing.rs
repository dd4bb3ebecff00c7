//! Which of its copies supplies each layer, and where an edit to it is saved.

use std::path::Path;

use super::{Copy, Layout, Location, OpenOptions, Provider};
use crate::model::game::{LayerId, NoticeKind, file_name};
use crate::workspace::{Error, ModSettings, Result, disk};

impl Layout {
    pub(super) fn list_rules_candidates(&mut self, usual: &str) {
        let first = self
            .loose_copies(usual)
            .chain(self.archived_copies(usual))
            .next()
            .map(|copy| file_name(&copy.path));
        let others: Vec<_> = self
            .scan("rule", ".ini")
            .into_iter()
            .filter(|name| {
                !name.eq_ignore_ascii_case(usual)
                    && !name.eq_ignore_ascii_case(ModSettings::FILE_NAME)
            })
            .collect();
        self.rules_candidates = first.into_iter().chain(others).collect();
        let offered: Vec<_> = self
            .rules_candidates
            .iter()
            .cloned()
            .chain(self.scan(ModSettings::FILE_NAME, ".ini"))
            .collect();
        if let [_, second, ..] = &offered[..] {
            let message = format!(
                "At startup the game will ask which rules to use: {}.",
                offered.join(" or ")
            );
            let path = self.loose_copies(second).next().map_or(self.root.clone(), |copy| copy.path);
            self.notice(NoticeKind::SeveralRulesFiles, &path, message);
        }
    }

    pub(super) fn place_layer(
        &mut self,
        id: LayerId,
        name: &str,
        options: &OpenOptions,
    ) -> Result<()> {
        let candidate = |wanted: &String| {
            self.rules_candidates.iter().find(|name| name.eq_ignore_ascii_case(wanted))
        };
        if let Some(wanted) =
            options.rules_file.as_ref().filter(|wanted| candidate(wanted).is_none())
        {
            return Err(Error(format!(
                "There is no rules file {wanted}. The game offers: {}.",
                self.rules_candidates.join(", ")
            )));
        }
        let chosen = options
            .rules_file
            .iter()
            .chain(&self.settings.rules_file)
            .find_map(candidate)
            .or(self.rules_candidates.first());
        let name = chosen
            .filter(|_| id == LayerId::Rules && !name.contains(['/', '\\']))
            .map_or(name, String::as_str)
            .to_owned();
        let lone =
            options.lone_file.clone().filter(|(layer, _)| *layer == id).map(|(_, path)| path);
        let assigned = lone.or_else(|| {
            self.settings
                .layers
                .get(&id)
                .cloned()
                .and_then(|relative| self.follow_setting(&relative))
        });
        let assigned = assigned.map(|path| {
            let is_preprocessed = self
                .folders
                .iter()
                .any(|folder| folder.is_preprocessed && Some(&*folder.path) == path.parent());
            Copy {
                path,
                provider: Provider::Assigned,
                extent: None,
                is_preprocessed,
                is_mounted_late: false,
            }
        });
        let copies: Vec<_> = assigned
            .into_iter()
            .chain(self.loose_copies(&name))
            .chain(self.archived_copies(&name))
            .collect();
        let path = match copies.first() {
            Some(copy) if copy.provider == Provider::BaseGame && copy.is_preprocessed => {
                let existing =
                    |folder: &Path, name| disk::child(folder, name).unwrap_or(folder.join(name));
                existing(&existing(&self.own_home, "INI"), "Base").join(file_name(&copy.path))
            }
            Some(copy) if matches!(copy.provider, Provider::Archive | Provider::BaseGame) => {
                self.write_folder.join(&name)
            }
            Some(copy) => copy.path.clone(),
            None => self.folder_for_new_files(options).join(&name),
        };
        let misnamed = [".txt", ".ini"]
            .into_iter()
            .find_map(|extra| self.loose_copies(&format!("{name}{extra}")).next());
        if let Some((copy, Ok(Some(bytes)))) = misnamed
            .filter(|_| copies.is_empty())
            .map(|copy| (copy.clone(), disk::read(&copy.path)))
        {
            let message = format!(
                "{} has an extra extension, which Windows may hide, so the game does not find it as {name}.",
                file_name(&copy.path)
            );
            self.notice(NoticeKind::Misnamed { layer: id, bytes }, &copy.path, message);
        }
        self.locations.insert(id, Location { path: path.into(), copies });
        Ok(())
    }

    /// Beside the rules, if those are the mod's own loose file.
    fn folder_for_new_files(&self, options: &OpenOptions) -> &Path {
        let rules = self
            .locations
            .get(&LayerId::Rules)
            .and_then(|rules| rules.copies.first())
            .filter(|_| options.user_dir.is_none());
        let beside = rules.and_then(|copy| match copy.provider {
            Provider::Loose => copy.path.parent(),
            Provider::ClientSource => copy.path.parent()?.parent(),
            _ => None,
        });
        beside.unwrap_or(&self.write_folder)
    }
}
