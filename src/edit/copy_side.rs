//! One side's whole AI, copied for another.

use rustc_hash::FxHashMap;

use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::links::with_links;
use super::naming::{UsedNames, check_type_id, suffixed};
use super::selection::types_named_by;
use super::side_words::with_other_side;
use super::substitution::{Replacement, Substitution};
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, Kind, SIDES, TeamKey, keys};
use crate::format::ini::{trim, value};
use crate::model::ai::{Ai, AiObject, AiTrigger, Handle, House, Owner, Script};
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, Mode, Scenario};
use crate::model::rules::{Object, Rules};
use crate::model::wording::{all_of, plural, some_of};

/// What is to be copied, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SidePlan {
    /// The side that has the AI, or one of its countries.
    pub from: String,
    /// The side that gets it, likewise.
    pub to: String,
    /// The types that the copy has in the place of others.
    pub replacements: Vec<Replacement>,
    /// Whether conditions on the enemy's types, and the buildings that scripts aim at, stay as they are.
    pub keeps_targets: bool,
}

/// The side with this ID, or that of the country with it.
pub fn side_called<'a>(rules: &'a Rules, name: &str) -> Result<&'a Object, Refusal> {
    let side = rules.find(Kind::Side, name).or_else(|| rules.side_of(rules.country(name)?));
    side.ok_or_else(|| {
        let sides: Vec<&str> = rules.of_kind(Kind::Side).map(|side| &*side.id).collect();
        Refusal(format!("This game has no side {name}. [Sides] has {}.", all_of(&sides)))
    })
}

/// The AI triggers that are for this side alone.
pub fn triggers_of_side(ai: &Ai, side: &Object) -> Vec<Handle> {
    let number = side.position as i32 + 1;
    ai.triggers
        .iter()
        .filter(|(_, trigger)| trigger.side == number)
        .map(|(id, _)| id.into())
        .collect()
}

/// An original's copy, which keeps its ID and its name from one AI file to the next.
struct Twin {
    id: String,
    name: String,
    /// What the files so far make of it.
    written: Option<AiDefinition>,
}

/// The copying of what one AI file adds to those before it.
struct Pass<'a> {
    ai: &'a Ai,
    from: &'a Object,
    to: &'a Object,
    /// The first of `to`.
    country: &'a Object,
    /// The originals whose copies this file's games have.
    new_ids: FxHashMap<Handle, String>,
}

/// Makes the copies, one file after the other.
struct SideCopier<'a> {
    plan: &'a SidePlan,
    substitution: Substitution,
    used: UsedNames,
    twins: FxHashMap<AiName, Twin>,
}

impl Pass<'_> {
    fn is_of_old_side(&self, country: &Object) -> bool {
        self.ai.rules.side_of(country).is_some_and(|side| side.handle == self.from.handle)
    }
}

impl SideCopier<'_> {
    fn new_twin(&mut self, pass: &Pass<'_>, original: Handle) -> Twin {
        let head = pass.ai.head(original);
        let engine = pass.ai.engine();
        let swapped = |text| with_other_side(text, &pass.from.id, &pass.to.id);
        let mut name = match swapped(&head.name) {
            Some(name) => suffixed(engine, &name, ""),
            None => suffixed(
                engine,
                &head.name,
                &format!(" ({})", value::cut(&pass.to.id, engine.limits.safe_id_length)),
            ),
        };
        name.retain(|letter| letter != ',');
        if original.kind.spec().is_found_by_name {
            name = self.used.unique_name(&name);
        }

        let like = swapped(&head.id).unwrap_or_else(|| head.id.to_string());
        let id = self
            .used
            .claim_if_free(like.clone())
            .unwrap_or_else(|| self.used.id_after(&like, original.kind, &head.name));
        Twin { id, name, written: None }
    }

    /// Whether a type that an object would name is missing from this file's games.
    fn lacks(&self, ai: &Ai, old: &str) -> bool {
        self.substitution
            .new_id(old)
            .is_some_and(|new| ai.rules.find_among(&Kind::TECHNOS, new).is_none())
    }

    /// Such an AI trigger waits for the file whose games have all its types.
    fn needs_later_rules(&self, ai: &Ai, trigger: Handle) -> bool {
        types_named_by(ai, &[trigger]).iter().any(|object| self.lacks(ai, &object.id))
    }

    /// The copy's text under the original's ID. `None` for a script that can be shared as it is.
    fn translated(&self, pass: &Pass<'_>, original: Handle) -> Option<AiDefinition> {
        let ai = pass.ai;
        let mut copy = AiDefinition::of(ai, original);
        match ai.object(original) {
            AiObject::TaskForce(_) => {
                if let Some(slots) = self.substitution.members(ai, original.typed()?) {
                    copy.replace_slots(ai.engine(), &slots);
                }
            }
            AiObject::Script(_) if self.plan.keeps_targets => return None,
            AiObject::Script(_) => {
                copy.replace_slots(ai.engine(), &self.substitution.orders(ai, original.typed()?)?);
            }
            AiObject::Team(team) => {
                if let House::Country(id) = &team.house
                    && ai.rules.country(id).is_some_and(|country| pass.is_of_old_side(country))
                {
                    copy.set(TeamKey::House.name(), &pass.country.id);
                }
            }
            AiObject::AiTrigger(trigger) => self.translate_trigger(pass, trigger, &mut copy),
            AiObject::Tag(_) => return None,
        }
        copy.redirect_links(ai, &pass.new_ids);
        Some(copy)
    }

    fn translate_trigger(&self, pass: &Pass<'_>, trigger: &AiTrigger, copy: &mut AiDefinition) {
        copy.set_field(AiTriggerField::Side, &(pass.to.position + 1).to_string());
        if let Owner::Country(owner) = trigger.owner
            && pass.is_of_old_side(&pass.ai.rules[owner])
        {
            copy.set_field(AiTriggerField::Owner, &pass.country.id);
        }
        let is_kept =
            self.plan.keeps_targets && trigger.known_condition() == Some(Condition::EnemyOwns);
        if !is_kept && let Some(id) = self.substitution.counted(pass.ai, trigger) {
            copy.set_field(AiTriggerField::Object, id);
        }

        // A later file has given the original to another side, so its earlier copy has to go out of play.
        if trigger.side != pass.from.position as i32 + 1 {
            for level in Difficulty::ALL {
                copy.set_field(level.field(), "0");
            }
        }
    }

    /// What a file has to define, beyond the earlier ones, for the games that load as `ai`.
    fn definitions(&mut self, ai: &Ai) -> Vec<AiDefinition> {
        let rules = &ai.rules;
        let (Ok(from), Ok(to)) =
            (side_called(rules, &self.plan.from), side_called(rules, &self.plan.to))
        else {
            return Vec::new();
        };
        let Some(country) = rules.countries_of(to).next() else { return Vec::new() };
        let mut pass = Pass { ai, from, to, country, new_ids: FxHashMap::default() };

        let mut triggers = triggers_of_side(ai, from);
        triggers.retain(|&trigger| !self.needs_later_rules(ai, trigger));
        let copied_earlier = self.twins.keys().filter(|name| name.kind == AiKind::AiTrigger);
        triggers.extend(copied_earlier.filter_map(|name| name.find(ai)));
        triggers.sort_by_key(|trigger| trigger.position);

        let mut definitions = Vec::new();
        for original in with_links(ai, &triggers) {
            let Some(copy) = self.translated(&pass, original) else { continue };
            let key = AiName::of(ai, original);
            let mut twin =
                self.twins.remove(&key).unwrap_or_else(|| self.new_twin(&pass, original));
            let copy = copy.renamed(twin.id.clone(), &twin.name);
            if twin.written.as_ref() != Some(&copy) {
                definitions.push(copy.clone());
                twin.written = Some(copy);
            }
            pass.new_ids.insert(original, twin.id.clone());
            self.twins.insert(key, twin);
        }
        definitions
    }
}

/// Sentences on what the copy does not cover.
fn remarks(ai: &Ai, triggers: &[Handle]) -> Vec<String> {
    let mut remarks = Vec::new();
    let for_all = ai.triggers.all().iter().filter(|trigger| trigger.side <= 0).count();
    if for_all > 0 {
        remarks.push(format!(
            "Not copied, since they are for every side: {}.",
            plural(for_all, "AI trigger")
        ));
    }
    let mut jumping = Vec::new();
    for script in with_links(ai, triggers).into_iter().filter_map(Handle::typed::<Script>) {
        if ai[script].lines.iter().any(|line| ai.line_target(line).is_some()) {
            jumping.push(ai.label(script));
        }
    }
    if !jumping.is_empty() {
        remarks.push(format!(
            "These scripts still change to the old side's teams or scripts: {}.",
            some_of(jumping)
        ));
    }
    remarks
}

impl Editor<'_> {
    /// Copies the AI triggers of one side with their teams and task forces, and the scripts whose
    /// targets change. Each AI file gets what its own games need, and maps are left out.
    pub fn copy_side(self, plan: &SidePlan) -> Outcome {
        let without_map = self.analysis.with_map(None);
        let scenario = |firestorm| Scenario::new(Mode::Skirmish, firestorm);
        let has_firestorm = without_map.game.has_firestorm();
        let whole = without_map.ai_in(scenario(has_firestorm));
        let from = side_called(&whole.rules, &plan.from)?;
        let to = side_called(&whole.rules, &plan.to)?;
        if from.handle == to.handle {
            refuse!("Choose two different sides. Duplicate copies AI triggers within one.");
        }
        if whole.rules.countries_of(to).next().is_none() {
            refuse!("No country is on the side {}, so nobody would use its AI.", to.id);
        }

        let company = Company { layer: LayerId::Ai, side: Some(to.position as i32 + 1) };
        let mut copier = SideCopier {
            plan,
            substitution: Substitution::of(&whole.rules, &plan.replacements)?,
            used: self.used_names_among(company),
            twins: FxHashMap::default(),
        };
        let mut edit = self.begin(format!("Copy the AI of {} to {}", from.id, to.id));
        edit.add_all(LayerId::Ai, &copier.definitions(&without_map.ai_in(scenario(false))))?;
        if has_firestorm {
            edit.add_all(LayerId::AiFs, &copier.definitions(&whole))?;
        }
        if copier.twins.is_empty() {
            refuse!("No AI trigger is for {} alone, so there is nothing to copy.", from.id);
        }
        edit.notes.extend(remarks(&whole, &triggers_of_side(&whole, from)));
        edit.finish()
    }

    /// Adds a side to `[Sides]`, and puts a country on it.
    pub fn new_side(self, name: &str, country: &str, layer: LayerId) -> Outcome {
        let name = trim(name);
        check_type_id(self.analysis.engine(), Kind::Side, name)?;
        if self.analysis.replays().of_all_layers().find(Kind::Side, name).is_some() {
            refuse!("There is a side {name} already.");
        }
        let mut change = self.set(layer, SIDES, name, country)?;

        // A country's own key has the last word.
        let rules = change.after.rules();
        if rules
            .country(country)
            .and_then(|country| rules.side_of(country))
            .is_none_or(|side| *side.id != *name)
        {
            change = self.and_then(change, |editor| {
                editor.set(layer, country, keys::country::SIDE.name(), name)
            })?;
        }
        change.label = format!("New side {name}");
        change.select = None;
        Ok(change)
    }
}
