//! Puts a capture's counts in guest memory, as a renderer that the GPU drives has them.

use rdna_recomp::launch::{Call, IndirectDraw};

use crate::capture::Region;
use crate::{Capture, Error, Result};

/// The count of draws comes first, and then the arguments.
const COUNT_BYTES: u64 = 4;

/// The indirect call that does what the capture's own does, and the memory that it reads.
///
/// Its bounds are round numbers, so they do not give the counts away. A draw is the first of at most two.
pub fn call(capture: &Capture) -> Result<(Call, Region)> {
    let address = capture.free_address(64);
    let (arguments, bound) =
        (address + COUNT_BYTES, |count: u32| count.saturating_add(1).checked_next_power_of_two().unwrap_or(count));
    let (call, words) = match capture.call()? {
        Call::Dispatch(counts) => (Call::IndirectDispatch { arguments, most: counts.map(bound) }, counts.to_vec()),
        Call::Draw(draw) => {
            let mut indirect = IndirectDraw::new(draw, arguments);
            let most = &mut indirect.most;
            (most.count, most.instances, most.first_vertex, most.first_instance) =
                (bound(draw.count), bound(draw.instances), 0, 0);
            (indirect.draws, indirect.draw_count) = (2, Some(address));
            let first_index = draw.indices.map(|_| 0);
            let words = [draw.count, draw.instances]
                .into_iter()
                .chain(first_index)
                .chain([draw.first_vertex, draw.first_instance]);
            (Call::IndirectDraw(indirect), words.collect::<Vec<_>>().repeat(2))
        }
        other => return Err(Error::Invalid(format!("{other:?} is indirect already"))),
    };
    let bytes = [1].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();
    Ok((call, Region::new("arguments", address, bytes)))
}
