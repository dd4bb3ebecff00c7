//! AI trigger lines whose fields are not where, or what, they seem.

use enum_map::EnumMap;
use rustc_hash::FxHashMap;
use strum::{EnumCount, IntoEnumIterator};

use super::fix::rewrite_field;
use super::{Fix, Report, Severity, checks};
use crate::engine::{AiTriggerField, ENABLE_SECTION};
use crate::format::ini::{trim, value};
use crate::insight::preview::{Obstacle, Reason};
use crate::model::ai::{AiTrigger, Id, Team};
use crate::model::game::{Loc, Mode};

checks! {
    SHIFTED {
        code: "trigger-fields-shifted",
        severity: Warning,
        title: "An AI trigger's fields are out of place",
        explanation: "An empty field vanishes and a comma in the name adds one, so every later \
            field is read as its neighbour.",
    }
    SHORT {
        code: "trigger-line-short",
        severity: Warning,
        title: "An AI trigger with too few fields",
        explanation: "Without its eleventh field an AI trigger is off in skirmish.",
    }
    WORD_AS_NUMBER {
        code: "trigger-word-as-number",
        severity: Warning,
        title: "A word where an AI trigger needs a number",
        explanation: "In an AI trigger, yes and true are read as 0.",
    }
    UNKNOWN_TEAM {
        code: "unknown-team",
        severity: Warning,
        title: "An AI trigger names an unknown team",
        explanation: "An unknown first team kills the AI trigger, and an unknown second team is left \
            out. Team fields are cut to 23 characters.",
    }
    SHADOWED_ID {
        code: "name-shadows-id",
        severity: Warning,
        title: "A team's name hides another team's ID",
        explanation: "AI triggers take the first team whose ID or name matches, so an earlier team's \
            name beats a later team's ID.",
    }
    ID_CASE {
        code: "trigger-id-case",
        severity: Warning,
        title: "An AI trigger's ID in another letter case",
        explanation: "The ID finds the earlier AI trigger, but its line is sought under the first \
            spelling, so the new line is not read.",
    }
    NOT_ENABLED {
        code: "trigger-not-enabled",
        severity: Warning,
        title: "A map's AI trigger is not enabled",
        explanation: "An AI trigger that is new in a map stays off unless the map lists it in \
            [AITriggerTypesEnable].",
    }
    ENABLED_ANYWAY {
        code: "enabled-despite-no",
        severity: Warning,
        title: "=no does not disable an AI trigger in skirmish",
        explanation: "Outside a campaign, being listed in [AITriggerTypesEnable] enables an AI trigger \
            whatever the value.",
    }
}

/// The comparison is a run of hexadecimal digits, of which this many count.
const COMPARISON_DIGITS: usize = 16;

/// The team that each unknown name was meant to be. One missing team is often named many times.
type TeamGuesses<'a> = FxHashMap<&'a str, Option<&'a str>>;

/// The last line that was read for an AI trigger, split as the game splits it.
struct TriggerLine<'a> {
    loc: Loc,
    text: &'a str,
    /// `None` for those that the line is too short to have.
    fields: EnumMap<AiTriggerField, Option<&'a str>>,
    /// Of all that it has, which may be too many. Empty ones do not count.
    field_count: usize,
}

impl<'a> TriggerLine<'a> {
    fn split(loc: Loc, text: &'a str) -> TriggerLine<'a> {
        let mut line = TriggerLine { loc, text, fields: EnumMap::default(), field_count: 0 };
        let mut items = value::items(text);
        for field in line.fields.values_mut() {
            let Some(item) = items.next() else { return line };
            *field = Some(item);
            line.field_count += 1;
        }
        line.field_count += items.count();
        line
    }

    fn has(&self, field: AiTriggerField) -> bool {
        self.fields[field].is_some()
    }

    /// Commas at the end shift nothing.
    fn has_empty_field(&self) -> bool {
        let commas = self.text.trim_end_matches(',').bytes().filter(|&byte| byte == b',').count();
        commas >= self.field_count
    }

    /// How many commas the name seems to hold. The comparison is the field that can be recognised.
    fn commas_in_name(&self) -> usize {
        if is_comparison(self.fields[AiTriggerField::Comparator]) {
            return 0;
        }
        let expected = AiTriggerField::Comparator.position();
        match self.fields.values().position(|&text| is_comparison(text)) {
            Some(position) if position > expected => position - expected,
            Some(_) | None => self.field_count.saturating_sub(AiTriggerField::COUNT),
        }
    }

    /// The fields that should hold a number and hold a word, each with that word.
    fn words_for_numbers(&self) -> Vec<(AiTriggerField, &'a str)> {
        let mut words = Vec::new();
        for (field, &text) in &self.fields {
            if let Some(text) = text
                && needs_number(field)
                && !text.starts_with(|first: char| first.is_ascii_digit())
                && value::split_float(text).is_none()
            {
                words.push((field, trim(text)));
            }
        }
        words
    }
}

fn is_comparison(field: Option<&str>) -> bool {
    let digits = field.and_then(|text| text.as_bytes().get(..COMPARISON_DIGITS));
    digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
}

fn needs_number(field: AiTriggerField) -> bool {
    use AiTriggerField as F;
    match field {
        F::Condition | F::Side => true,
        F::StartWeight | F::MinimumWeight | F::MaximumWeight => true,
        F::Skirmish | F::BaseDefense | F::Easy | F::Normal | F::Hard => true,
        F::Name | F::FirstTeam | F::SecondTeam | F::Owner | F::Object | F::Comparator => false,
        // The game makes no use of these.
        F::TechLevel | F::Unused => false,
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let mut guesses = TeamGuesses::default();
    for (id, trigger) in ai.triggers.iter() {
        if !report.looks_at_object(&trigger.head) {
            continue;
        }
        check_id_case(report, trigger);
        let Some(&loc) = trigger.head.read.last() else { continue };
        check_line(report, trigger, &TriggerLine::split(loc, report.text_at(loc)), &mut guesses);
        check_not_enabled(report, id, loc);
    }
    for trigger in ai.triggers.all() {
        check_enabled_despite_no(report, trigger);
    }
}

fn check_id_case(report: &mut Report<'_>, trigger: &AiTrigger) {
    let game = &report.analysis.game;
    let known = &*trigger.head.id;
    for &loc in trigger.head.listed.iter().skip(1) {
        let Some(layer) = game.layer(loc.layer) else { continue };
        let Some(entry) = game.entry(loc) else { continue };
        if entry.key == known || !entry.key.eq_ignore_ascii_case(known) {
            continue;
        }
        let message = format!(
            "The game knows this AI trigger as {known}, so it skips the line of {}.",
            entry.key
        );
        let problem = report.at(&ID_CASE, loc, message);
        problem.fix = Fix::rename_key(format!("Write {known}"), layer, loc.line, known);
    }
}

/// The teams are looked at only if all fields are in their places.
fn check_line<'a>(
    report: &mut Report<'a>,
    trigger: &AiTrigger,
    line: &TriggerLine<'a>,
    guesses: &mut TeamGuesses<'a>,
) {
    if line.has_empty_field() {
        report_empty_field(report, line);
        return;
    }
    if line.commas_in_name() > 0 {
        report_comma_in_name(report, line);
        return;
    }
    if !line.has(AiTriggerField::Skirmish) && !trigger.in_skirmish {
        report_short_line(report, line);
        return;
    }
    let words = line.words_for_numbers();
    if !words.is_empty() {
        report_words_as_numbers(report, line.loc, &words);
        return;
    }
    for field in AiTriggerField::TEAMS {
        let name = trim(line.fields[field].unwrap_or_default());
        match trigger.team_in(field) {
            Some(team) => check_shadowed_id(report, line.loc, name, team),
            None => check_unknown_team(report, line.loc, field, name, guesses),
        }
    }
}

fn report_empty_field(report: &mut Report<'_>, line: &TriggerLine<'_>) {
    let mut filled = Vec::new();
    for (text, field) in line.text.split(',').zip(AiTriggerField::iter()) {
        filled.push(if text.is_empty() { field.default_text() } else { text });
    }
    let message = "An empty field vanishes, so every later field shifts left.";
    let problem = report.cause_at(&SHIFTED, line.loc, message.into());
    problem.fix = Some(Fix::rewrite("Fill the empty fields", line.loc, filled.join(",")));
}

fn report_comma_in_name(report: &mut Report<'_>, line: &TriggerLine<'_>) {
    let mended = line.text.replacen(',', "", line.commas_in_name());
    let message = "A comma in the name shifts every later field right.";
    let problem = report.cause_at(&SHIFTED, line.loc, message.into());
    problem.fix = Some(Fix::rewrite("Remove the comma", line.loc, mended));
}

fn report_short_line(report: &mut Report<'_>, line: &TriggerLine<'_>) {
    let is_campaign = report.analysis.scenario.mode == Mode::Campaign;
    let message = format!(
        "This AI trigger has only {} of its {} fields, so it is off in skirmish.",
        line.field_count,
        AiTriggerField::COUNT
    );
    let problem = report.cause_at(&SHORT, line.loc, message);
    if is_campaign && line.has(AiTriggerField::Comparator) {
        problem.lower_to(Severity::Hint);
    }
}

/// `words` is not empty.
fn report_words_as_numbers(report: &mut Report<'_>, loc: Loc, words: &[(AiTriggerField, &str)]) {
    let (field, word) = words[0];
    let message = format!("The field {field} is \"{word}\", which an AI trigger reads as 0.");
    let problem = report.cause_at(&WORD_AS_NUMBER, loc, message);
    if words.iter().all(|&(_, word)| value::boolean(word) == Some(false)) {
        problem.lower_to(Severity::Hint);
    }

    let mut repairs = Vec::new();
    for &(field, word) in words {
        if let Some(is_on) = value::boolean(word) {
            repairs.push(rewrite_field(loc, field.position(), u8::from(is_on).to_string()));
        }
    }
    if !repairs.is_empty() {
        problem.fix = Some(Fix::of_several("Write numbers", repairs));
    }
}

/// `found` is the team that the game takes `name` for.
fn check_shadowed_id(report: &mut Report<'_>, loc: Loc, name: &str, found: Id<Team>) {
    let ai = report.analysis.ai();
    let found = &ai[found].head.id;
    if !found.eq_ignore_ascii_case(name) && ai.teams.find(name).is_some() {
        let message = format!(
            "The earlier team {found} has the name {name}, so the AI trigger gets that instead of \
             the team {name}."
        );
        report.at(&SHADOWED_ID, loc, message);
    }
}

/// For a field in which the game finds no team.
fn check_unknown_team<'a>(
    report: &mut Report<'a>,
    loc: Loc,
    field: AiTriggerField,
    name: &'a str,
    guesses: &mut TeamGuesses<'a>,
) {
    let is_first = field == AiTriggerField::FirstTeam;
    if name.is_empty() || (!is_first && value::is_none(name)) {
        return;
    }
    if report.lacks_ai || report.is_name_explained(name) {
        report.explain_line(loc);
        return;
    }
    let longest = report.analysis.engine().limits.safe_id_length;
    let cause = if value::is_none(name) {
        "There is no first team".into()
    } else if name.len() > longest {
        format!("{name} is cut to {longest} characters and finds no team")
    } else {
        format!("No team is called {name}")
    };
    let result = if is_first {
        "the AI trigger never fires"
    } else {
        "the AI trigger sends its first team alone"
    };
    let team_ids = report.analysis.ai().teams.all().iter().map(|team| &*team.head.id);
    let meant = *guesses.entry(name).or_insert_with(|| report.guess(name, team_ids));

    let problem = report.at(&UNKNOWN_TEAM, loc, format!("{cause}, so {result}."));
    problem.caused_by(name);
    if let Some(meant) = meant
        && meant.len() <= longest
    {
        problem.fix = Some(Fix::write_field(loc, field.position(), meant));
    }
}

fn check_not_enabled(report: &mut Report<'_>, id: Id<AiTrigger>, loc: Loc) {
    let ai = report.analysis.ai();
    let trigger = &ai[id];
    let is_listed = trigger.enable_loc.is_some();
    if trigger.is_enabled || is_listed || report.is_name_explained(ENABLE_SECTION) {
        return;
    }
    let message = format!(
        "The map does not list {} in [{ENABLE_SECTION}], so it is never drawn.",
        trigger.head.name
    );
    let reason = Reason { obstacle: Obstacle::NotEnabled, trigger: Some(id) };
    report.at(&NOT_ENABLED, loc, message).fix = Fix::against(reason, ai);
}

fn check_enabled_despite_no(report: &mut Report<'_>, trigger: &AiTrigger) {
    let analysis = report.analysis;
    let Some(loc) = trigger.enable_loc else { return };
    let says_no = value::boolean(report.text_at(loc)) == Some(false);
    if analysis.scenario.mode != Mode::Skirmish || !says_no {
        return;
    }
    let message = format!("Being listed enables {} in skirmish, even with =no.", trigger.head.name);
    let problem = report.at(&ENABLED_ANYWAY, loc, message);
    problem.caused_by_habit();
    // A global one is on whether or not it is listed.
    if trigger.head.created.layer.is_map_or_lobby()
        && let Some(layer) = analysis.game.layer(loc.layer)
    {
        problem.fix = Fix::comment_out("Unlist it", layer, loc.line);
    }
}
