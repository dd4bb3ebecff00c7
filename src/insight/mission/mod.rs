//! Questions about the open map's triggers: how they lead to each other, and where the engine
//! surprises.

mod choices;
mod flow;
mod listing;
mod remarks;

pub use choices::{cells_of, houses_in_play, parameter_choices, transports};
pub use flow::{Flow, FlowLink, FlowNode};
pub use listing::{CellDescription, TriggerFilter, VariableUse, describe_cell};
pub use remarks::{holder_text, remarks_on};
