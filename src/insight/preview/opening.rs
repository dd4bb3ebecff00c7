//! The start of a match for one computer player, as arithmetic on the files' numbers.

use super::{Budget, Player};
use crate::engine::{Condition, FRAMES_PER_SECOND, Kind, keys};
use crate::model::ai::{AiTrigger, Id};
use crate::model::game::Mode;
use crate::model::wording::plural;

/// By how many frames each earlier house in the match puts off a house's first draw.
const FRAMES_PER_HOUSE: i32 = 175;

/// What changes for a house at one point of the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Milestone {
    /// Only defensive AI triggers that need no enemy can pass.
    #[strum(to_string = "First draw")]
    FirstDraw,
    /// It has raised its minimum of defensive teams.
    #[strum(to_string = "Enough defenders")]
    Defended,
    /// Conditions on the enemy can pass.
    #[strum(to_string = "Picks an enemy")]
    Enemy,
    /// The first draw that can bring an attack.
    #[strum(to_string = "First attack drawn")]
    Attacks,
}

/// One point of the opening.
#[derive(Clone, Debug)]
pub struct Mark {
    /// What happens.
    pub milestone: Milestone,
    /// From the start of the match. `None` if the files do not settle it, or it never comes.
    pub frame: Option<i64>,
    /// A sentence or two on how that comes about.
    pub explanation: String,
    /// The key of `[General]` that sets it.
    pub key: &'static str,
    /// The AI triggers that can be drawn from here on, and not before.
    pub opened: Vec<Id<AiTrigger>>,
}

impl Mark {
    /// "2:30", or a dash.
    pub fn clock(&self) -> String {
        let Some(seconds) = self.seconds() else { return "–".into() };
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// Of game time.
    pub fn seconds(&self) -> Option<i32> {
        Some((self.frame? as f64 / FRAMES_PER_SECOND).round() as i32)
    }
}

/// The marks of one player's opening.
#[derive(Clone, Debug)]
pub struct Opening {
    /// In the order of time, with those that have none last.
    pub marks: Vec<Mark>,
}

fn mark(milestone: Milestone, frame: Option<i64>, key: &'static str, explanation: String) -> Mark {
    Mark { milestone, frame, explanation, key, opened: Vec::new() }
}

fn first_draw(delay: Option<i64>) -> Mark {
    let explanation = match delay {
        Some(delay) => format!(
            "It draws every {}. Each house before it in the match puts all its draws off by {FRAMES_PER_HOUSE} frames.",
            plural(delay, "frame")
        ),
        None => "The list has no number for this difficulty.".into(),
    };
    mark(Milestone::FirstDraw, delay, keys::general::TEAM_DELAYS.name(), explanation)
}

pub(super) fn enemy(player: &Player<'_>) -> Mark {
    let key = keys::general::AI_HATE_DELAYS;
    let delay =
        player.ai.rules.global(Kind::General).ints(key).get(player.difficulty.list_position());
    let (frame, explanation) = match (player.ai.scenario.mode, delay) {
        (Mode::Campaign, _) => {
            (None, "In a campaign a house gets an enemy only through combat.".into())
        }
        (Mode::Skirmish, None) => (None, "The list has no number for this difficulty.".into()),
        (Mode::Skirmish, Some(&delay)) => (
            Some(i64::from(delay.max(0))),
            format!(
                "After {}, or sooner if somebody hurts it. Until then it draws only defenders.",
                plural(delay, "frame")
            ),
        ),
    };
    mark(Milestone::Enemy, frame, key.name(), explanation)
}

/// `None` if the house need not defend first.
fn defended(player: &Player<'_>, budget: &Budget, first: &Mark, enemy: &Mark) -> Option<Mark> {
    let needed = budget.minimum.filter(|&needed| budget.minimum_comes_first && needed > 0)?;
    let key = keys::general::MINIMUM_AI_DEFENSIVE_TEAMS.name();
    let teams = plural(needed, "defensive team");
    if !player.reaches_defensive_minimum() {
        return Some(mark(
            Milestone::Defended,
            None,
            key,
            format!("It wants {teams} first, and can never have so many."),
        ));
    }

    let ai = player.ai;
    let sizes = first
        .opened
        .iter()
        .chain(&enemy.opened)
        .map(|&trigger| ai[trigger].teams.iter().flatten().count());
    let draws = (needed as usize).div_ceil(sizes.max().unwrap_or(1)) as i64;
    let start = if first.opened.is_empty() { enemy.frame } else { Some(0) };
    let frame =
        start.zip(first.frame).map(|(start, delay)| draw_from(start, delay) + (draws - 1) * delay);
    let explanation = format!(
        "It wants {teams} before anything else, which takes at least {}.",
        plural(draws, "draw")
    );
    Some(mark(Milestone::Defended, frame, key, explanation))
}

/// The frame of the first draw that is not before `frame`.
fn draw_from(frame: i64, delay: i64) -> i64 {
    ((frame + delay - 1) / delay).max(1) * delay
}

fn attacks(first: &Mark, enemy: &Mark, defended: Option<&Mark>) -> Mark {
    let defended_after = defended.map_or(Some(0), |mark| Some(mark.frame? + 1));
    let (ready, cause) = match (defended, defended_after, enemy.frame) {
        (Some(defended), None, _) => (None, defended),
        (Some(defended), Some(after), Some(enemy)) if after > enemy => (Some(after), defended),
        _ => (enemy.frame, enemy),
    };
    let explanation = match cause.milestone {
        Milestone::Defended => "At the earliest: it waits for its defenders.",
        _ => "Unless it is hurt first: it waits for an enemy.",
    };
    let frame = ready.zip(first.frame).map(|(ready, delay)| draw_from(ready, delay));
    mark(Milestone::Attacks, frame, cause.key, explanation.into())
}

impl Opening {
    /// For the first house of the match.
    pub fn of(player: &Player<'_>) -> Opening {
        let ai = player.ai;
        let budget = Budget::of(&ai.rules, player.difficulty);
        let mut first = first_draw(budget.frames_between_draws.map(|delay| delay.max(1).into()));
        let mut enemy = enemy(player);
        let mut attacking = Vec::new();
        for (id, trigger) in ai.triggers.iter() {
            if !player.is_meant_by(trigger) || !player.may_draw(trigger) {
                continue;
            }
            if !ai.is_defensive(trigger) {
                attacking.push(id);
            } else if trigger.known_condition().is_some_and(Condition::needs_enemy) {
                enemy.opened.push(id);
            } else {
                first.opened.push(id);
            }
        }

        let defended = defended(player, &budget, &first, &enemy);
        let mut attacks = attacks(&first, &enemy, defended.as_ref());
        if attacking.is_empty() {
            attacks.frame = None;
            attacks.explanation = "It can draw no AI trigger that attacks.".into();
        }
        attacks.opened = attacking;

        let mut marks: Vec<Mark> =
            [Some(first), defended, Some(enemy), Some(attacks)].into_iter().flatten().collect();
        marks.sort_by_key(|mark| mark.frame.unwrap_or(i64::MAX));
        Opening { marks }
    }

    /// There is none for defenders where the house need not have any first.
    pub fn mark(&self, milestone: Milestone) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.milestone == milestone)
    }
}
