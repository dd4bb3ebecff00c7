//! AI trigger lines whose fields are not where, or what, they seem.

use rustc_hash::FxHashMap;
use strum::{EnumCount, IntoEnumIterator};

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::AiTriggerField as F;
use crate::engine::ENABLE_SECTION;
use crate::format::ini::{trim, value};
use crate::insight::preview::{Obstacle, Reason};
use crate::model::ai::AiTrigger;
use crate::model::game::{LayerId, Loc, Mode};

checks! {
    SHIFTED = Warning "trigger-fields-shifted", "A trigger's fields are out of place",
        "An empty field vanishes and a comma in the name adds one, so every later field is read as its neighbour.";
    SHORT = Warning "trigger-line-short", "A trigger with too few fields",
        "Without its eleventh field a trigger is off in skirmish.";
    WORD_AS_NUMBER = Warning "trigger-word-as-number", "A word where a trigger needs a number",
        "In a trigger, yes and true are read as 0.";
    UNKNOWN_TEAM = Warning "unknown-team", "A trigger names an unknown team",
        "An unknown first team kills the trigger, and an unknown second team is left out. Team fields are cut to 23 characters.";
    SHADOWED_ID = Warning "name-shadows-id", "A team's name hides another team's ID",
        "Triggers take the first team whose ID or name matches, so an earlier team's name beats a later team's ID.";
    ID_CASE = Warning "trigger-id-case", "A trigger's ID in another letter case",
        "The ID finds the earlier trigger, but its line is sought under the first spelling, so the new line is not read.";
    NOT_ENABLED = Warning "trigger-not-enabled", "A map's trigger is not enabled",
        "A trigger that is new in a map stays off unless the map lists it in [AITriggerTypesEnable].";
    ENABLED_ANYWAY = Warning "enabled-despite-no", "=no does not disable a trigger in skirmish",
        "Outside a campaign, being listed in [AITriggerTypesEnable] enables a trigger whatever the value.";
}

/// The team that each unknown name was meant to be. One missing team is often named by many triggers.
type Guesses<'a> = FxHashMap<&'a str, Option<&'a str>>;

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let mut guesses = Guesses::default();
    for (id, trigger) in ai.triggers.iter() {
        for (loc, entry) in
            trigger.head.listed.iter().skip(1).filter_map(|&loc| Some((loc, ai.game.entry(loc)?)))
        {
            let known = &trigger.head.id;
            if entry.key != &**known && entry.key.eq_ignore_ascii_case(known) {
                let repair = report
                    .own_line(loc)
                    .map(|line| Repair::RenameKey(loc.layer, line, known.to_string()));
                let message = format!(
                    "The game knows this trigger as {known}, so it skips the line of {}.",
                    entry.key
                );
                report.at(&ID_CASE, loc, message).fix(format!("Write {known}"), repair);
            }
        }
        let Some(&loc) = trigger.head.read.last() else { continue };
        let line = report.text_at(loc);
        let mut fields = [""; F::COUNT];
        let count = value::items(line)
            .enumerate()
            .map(|(position, text)| fields.get_mut(position).map(|field| *field = text))
            .count();
        if check_shape(report, trigger, loc, line, &fields[..count.min(F::COUNT)], count) {
            check_teams(report, trigger, loc, &fields, &mut guesses);
        }
        if !trigger.is_enabled && trigger.enable_loc.is_none() {
            let (label, repair) =
                Reason { obstacle: Obstacle::NotEnabled, trigger: Some(id) }.cure(ai).unzip();
            let message = format!(
                "The map does not list {} in [{ENABLE_SECTION}], so it is never drawn.",
                trigger.head.name
            );
            if !report.is_explained(ENABLE_SECTION) {
                report.at(&NOT_ENABLED, loc, message).fix(label.unwrap_or_default(), repair);
            }
        }
    }
    let is_off = |loc: &Loc| {
        ai.scenario.mode == Mode::Skirmish && value::boolean(report.text_at(*loc)) == Some(false)
    };
    let listed_off: Vec<_> = ai
        .triggers
        .all()
        .iter()
        .filter_map(|trigger| Some((trigger, trigger.enable_loc.filter(is_off)?)))
        .collect();
    for (trigger, loc) in listed_off {
        let repair = report
            .own_line(loc)
            .filter(|_| trigger.head.created.layer == LayerId::Map)
            .map(|line| Repair::CommentOut(loc.layer, line));
        report
            .at(
                &ENABLED_ANYWAY,
                loc,
                format!("Being listed enables {} in skirmish, even with =no.", trigger.head.name),
            )
            .caused_by("")
            .fix("Unlist it", repair);
    }
}

/// Whether the fields are in their places.
fn check_shape(
    report: &mut Report<'_>,
    trigger: &AiTrigger,
    loc: Loc,
    line: &str,
    fields: &[&str],
    count: usize,
) -> bool {
    let is_comparison = |text: &&str| {
        text.len() >= 16 && text.bytes().take(16).all(|digit| digit.is_ascii_hexdigit())
    };
    let is_in_place = fields.get(F::Comparator as usize).is_some_and(is_comparison);
    let extra = fields
        .iter()
        .position(is_comparison)
        .and_then(|position| position.checked_sub(F::Comparator as usize))
        .unwrap_or(0);
    if line.trim_end_matches(',').bytes().filter(|&byte| byte == b',').count() >= count {
        let filled = line
            .split(',')
            .zip(F::iter())
            .map(|(text, field)| if text.is_empty() { field.default_text() } else { text });
        let repair = Repair::Rewrite(loc, None, filled.collect::<Vec<_>>().join(","));
        report
            .cause(
                &SHIFTED,
                loc,
                "An empty field vanishes, so every later field shifts left.".into(),
            )
            .fix("Fill the empty fields", [repair]);
    } else if !is_in_place && (extra > 0 || count > F::COUNT) {
        let repair = Repair::Rewrite(
            loc,
            None,
            line.replacen(',', "", if extra > 0 { extra } else { count - F::COUNT }),
        );
        report
            .cause(&SHIFTED, loc, "A comma in the name shifts every later field right.".into())
            .fix("Remove the comma", [repair]);
    } else if count <= F::Skirmish as usize && !trigger.in_skirmish {
        let message =
            format!("This trigger has only {count} of its 18 fields, so it is off in skirmish.");
        let is_harmless =
            count > F::Comparator as usize && report.analysis.scenario.mode == Mode::Campaign;
        report.cause(&SHORT, loc, message).lower(Severity::Hint, is_harmless);
    } else {
        let is_number = |field: &F| {
            !matches!(
                field,
                F::Name
                    | F::FirstTeam
                    | F::SecondTeam
                    | F::Owner
                    | F::Object
                    | F::Comparator
                    | F::TechLevel
                    | F::Unused
            )
        };
        let is_word = |text: &str| {
            !text.starts_with(|first: char| first.is_ascii_digit())
                && value::split_float(text).is_none()
        };
        let words: Vec<_> = F::iter()
            .zip(fields)
            .filter(|(field, text)| is_number(field) && is_word(text))
            .collect();
        let Some((field, text)) = words.first() else { return true };
        let as_flag = |(field, text): &(F, &&str)| {
            Some(Repair::Rewrite(
                loc,
                Some(*field as usize),
                u8::from(value::boolean(trim(text))?).to_string(),
            ))
        };
        let is_harmless = words.iter().all(|(_, text)| value::boolean(trim(text)) == Some(false));
        let message =
            format!("The field {field} is \"{}\", which a trigger reads as 0.", trim(text));
        report
            .cause(&WORD_AS_NUMBER, loc, message)
            .lower(Severity::Hint, is_harmless)
            .fix("Write numbers", words.iter().filter_map(as_flag));
    }
    false
}

fn check_teams<'a>(
    report: &mut Report<'a>,
    trigger: &AiTrigger,
    loc: Loc,
    fields: &[&'a str; F::COUNT],
    guesses: &mut Guesses<'a>,
) {
    let engine = report.analysis.engine();
    let safe_id_length = engine.limits.safe_id_length;
    let ai = report.analysis.ai();
    for (field, team) in F::TEAMS.into_iter().zip(trigger.teams) {
        let text = trim(fields[field as usize]);
        match team.map(|team| &ai[team].head) {
            Some(found)
                if !found.id.eq_ignore_ascii_case(text) && ai.teams.find(text).is_some() =>
            {
                report.at(
                    &SHADOWED_ID,
                    loc,
                    format!(
                        "The earlier team {} has the name {text}, so the trigger gets that instead of the team {text}.",
                        found.id
                    ),
                );
            }
            Some(_) => {}
            None if text.is_empty() || field == F::SecondTeam && value::is_none(text) => {}
            None if report.lacks_ai || report.is_explained(text) => report.explain_line(loc),
            None => {
                let cause = match text {
                    _ if value::is_none(text) => "There is no first team".into(),
                    _ if text.len() > engine.limits.safe_id_length => {
                        format!("{text} is cut to {safe_id_length} characters and finds no team")
                    }
                    _ => format!("No team is called {text}"),
                };
                let result = if field == F::FirstTeam {
                    "the trigger never fires"
                } else {
                    "the trigger sends its first team alone"
                };
                let guess = || report.guess(text, ai.teams.all().iter().map(|team| &*team.head.id));
                let meant = guesses
                    .entry(text)
                    .or_insert_with(guess)
                    .filter(|meant| meant.len() <= engine.limits.safe_id_length);

                report
                    .at(&UNKNOWN_TEAM, loc, format!("{cause}, so {result}."))
                    .caused_by(text)
                    .offer(Some(field as usize), meant);
            }
        }
    }
}
