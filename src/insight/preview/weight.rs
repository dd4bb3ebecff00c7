//! How the results of its teams move an AI trigger's weight.

use crate::engine::{Kind, keys};
use crate::model::ai::Weights;
use crate::model::rules::Rules;

/// How a team ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamResult {
    /// Its script reached Mark success.
    Success,
    /// It ended in any other way.
    Failure,
}

/// The start weight, and then the weight after each of a run of results.
pub fn weight_history(
    rules: &Rules,
    weights: Weights,
    results: impl IntoIterator<Item = TeamResult>,
) -> Vec<f64> {
    let general = rules.global(Kind::General);
    let success_delta = general.float(keys::general::AI_TRIGGER_SUCCESS_WEIGHT_DELTA);
    let failure_delta = general.float(keys::general::AI_TRIGGER_FAILURE_WEIGHT_DELTA);
    let record_factor = general.float(keys::general::AI_TRIGGER_TRACK_RECORD_COEFFICIENT);

    let mut weight = f64::from(weights.start);
    let mut history = vec![weight];
    // The successes so far, less half of all results.
    let mut record = 0f64;
    for result in results {
        match result {
            TeamResult::Success => {
                weight += record.max(0.0) + success_delta;
                record += 0.5;
            }
            TeamResult::Failure => {
                weight += (record * record_factor).min(0.0) + failure_delta;
                record -= 0.5;
            }
        }
        // Not `clamp`: the minimum can be above the maximum, which then wins.
        weight = weight.max(f64::from(weights.minimum)).min(f64::from(weights.maximum));
        history.push(weight);
    }
    history
}
