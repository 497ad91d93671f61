//! A pixel shader's attributes as the host's inputs.
//!
//! The host interpolates a parameter that is read one way only. Any other is read vertex by vertex, and interpolated
//! here as the hardware does it. That takes barycentrics, or else a shader before it that hands on the same values.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::graphics::{Channel, Mode, Port, Qualifier, Slot};
use rdna_recomp_ir::{Builder, Cfg, Function, Global, Op, Ty, Value};
use rdna_recomp_state::graphics::{Barycentric, PARAMETERS, SamplePoint, VertexLayout};

use super::stale::Logic;
use super::usage::{Pairs, Reads, Usage};
use crate::lower::Lowerer;

/// The perspective pairs, and the linear ones.
const CLASSES: [Pairs; 2] = [0b000_111, 0b111_000];

/// How a parameter reaches the fragment module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Unread,
    Flat,
    Interpolated,
    PerVertex,
}

/// The stage that hands on weights and single vertices, where the host has no barycentrics.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bridge {
    Geometry,
    /// It draws the earlier stage's vertices from memory.
    Vertex,
}

pub struct Inputs {
    pub layout: VertexLayout,
    pub bridge: Option<Bridge>,
    /// Each parameter's route and first location.
    pub parameters: [(Route, u32); PARAMETERS as usize],
    /// For the perspective weights and for the linear: the pairs that are read, and their location after a bridge.
    pub weights: [(Pairs, u32); 2],
    usage: Usage,
}

impl Inputs {
    pub fn new(f: &Function, cfg: &Cfg, logic: &Logic<'_>, layout: VertexLayout, host: &Host) -> Result<Inputs, Fault> {
        let usage = Usage::new(f, cfg, logic);
        let routes = usage.parameters.map(|reads| route(reads, &layout));
        let computed = routes.iter().zip(&usage.parameters).filter(|&(&route, _)| route == Route::PerVertex);
        let weights = computed.fold(usage.weights, |pairs, (_, reads)| pairs | reads.pairs);
        let is_bridged = (weights != 0 || routes.contains(&Route::PerVertex)) && !host.has(Feature::Barycentrics);
        let lacks_routing = (layout.layer || layout.viewport) && layout.routing_location().is_none();
        let has_geometry =
            host.has(Feature::GeometryShader) && !(layout.has_adjacency || layout.rectangles || lacks_routing);
        let mut inputs = Inputs {
            layout,
            bridge: is_bridged.then_some(if has_geometry { Bridge::Geometry } else { Bridge::Vertex }),
            parameters: std::array::from_fn(|parameter| (routes[parameter], parameter as u32)),
            weights: CLASSES.map(|class| (weights & class, 0)),
            usage,
        };
        if is_bridged {
            inputs.place_after_bridge(host)?;
        }
        Ok(inputs)
    }

    fn place_after_bridge(&mut self, host: &Host) -> Result<(), Fault> {
        let mut next = 0;
        let mut take = |count: u32| {
            next += count;
            next - count
        };
        for (route, location) in &mut self.parameters {
            *location = take(match route {
                Route::Unread => 0,
                Route::PerVertex => self.layout.primitive as u32,
                _ => 1,
            });
        }
        self.weights.iter_mut().for_each(|(pairs, location)| *location = take((*pairs != 0).into()));
        let most = (host.limits.fragment_input_components / 4).min(PARAMETERS);
        if next <= most {
            return Ok(());
        }
        Err(Fault::host_lacks(format!(
            "the shader reads its weights or single vertices, which without {} takes {next} locations, and \
             maxFragmentInputComponents allows {most}",
            Feature::Barycentrics.name()
        )))
    }

    /// Whether any input is evaluated at the sample.
    pub fn reads_samples(&self) -> bool {
        let pairs = self.usage.parameters.iter().fold(self.usage.weights, |pairs, reads| pairs | reads.pairs);
        (0..Barycentric::COUNT)
            .any(|index| pairs >> index & 1 != 0 && Barycentric::from_index(index).at == SamplePoint::Sample)
    }

    /// I or J. Where no weight is needed as a number, the pair's index serves to show which pair a merge chose.
    pub fn weight(&self, b: &mut Builder, number: u32) -> Value {
        if self.usage.weights == 0 {
            return b.u32(number / 2);
        }
        match self.usage.weights >> (number / 2) & 1 {
            0 => Value::UNDEF,
            _ => self.pair(b, Barycentric::from_index(number / 2))[number as usize % 2],
        }
    }

    fn pair(&self, b: &mut Builder, pair: Barycentric) -> [Value; 2] {
        let (pairs, location) = self.weights[usize::from(pair.linear)];
        let slot = match (self.bridge.is_some(), pair.linear) {
            (true, _) => Slot::Location(location),
            (false, false) => Slot::BaryCoord,
            (false, true) => Slot::BaryCoordNoPersp,
        };
        let all = sample(b, Port { ty: Ty::Vec3, ..Port::input(slot) }, pairs, pair);
        [b.extract(all, 1), b.extract(all, 2)]
    }

    pub fn vertex_value(&self, b: &mut Builder, channel: Channel) -> Value {
        let (route, location) = self.parameters[channel.parameter as usize];
        let vertex = if channel.vertex < self.layout.primitive as u32 { channel.vertex } else { 0 };
        let flat = |location| Port { qualifier: Qualifier::Flat, ..Port::input(Slot::Location(location)) };
        let vector = match route {
            Route::PerVertex if self.bridge.is_some() => b.load_port(flat(location + vertex), &[]),
            Route::PerVertex => {
                let index = b.u32(vertex);
                b.load_port(Port { qualifier: Qualifier::PerVertex, vertices: 3, ..flat(location) }, &[index])
            }
            _ => b.load_port(flat(location), &[]),
        };
        b.extract(vector, channel.channel as usize)
    }

    pub fn interpolate(&self, cx: &mut Lowerer<'_>, channel: Channel, weights: [Value; 2]) -> Value {
        let Some(pairs) = self.usage.pairs_of(cx.current) else { return self.compute(cx, channel, weights) };
        (0..Barycentric::COUNT).filter(|index| pairs >> index & 1 != 0).fold(Value::UNDEF, |others, index| {
            let value = self.interpolate_with(cx, channel, Barycentric::from_index(index));
            if others == Value::UNDEF {
                return value;
            }
            let is_chosen = cx.b.eq(weights[0], index);
            cx.b.select(is_chosen, value, others)
        })
    }

    fn interpolate_with(&self, cx: &mut Lowerer<'_>, channel: Channel, pair: Barycentric) -> Value {
        let (route, location) = self.parameters[channel.parameter as usize];
        if route == Route::PerVertex {
            let weights = self.pair(&mut cx.b, pair);
            return self.compute(cx, channel, weights);
        }
        let pairs = self.usage.parameters[channel.parameter as usize].pairs;
        let vector = sample(&mut cx.b, Port::input(Slot::Location(location)), pairs, pair);
        cx.b.extract(vector, channel.channel as usize)
    }

    fn compute(&self, cx: &mut Lowerer<'_>, channel: Channel, weights: [Value; 2]) -> Value {
        let at = |b: &mut Builder, vertex| {
            let word = self.vertex_value(b, Channel { vertex, ..channel });
            channel.half.map_or(word, |half| b.inst(Op::FUnpackHalf, Ty::B32, &[word], half))
        };
        let first = at(&mut cx.b, 0);
        (1..).zip(weights).filter(|&(_, weight)| weight != Value::ZERO).fold(first, |sum, (vertex, weight)| {
            let own = at(&mut cx.b, vertex);
            let difference = cx.b.fsub(own, first);
            cx.build(Op::Fma, Ty::B32, &[difference, weight, sum], 0)
        })
    }
}

fn route(reads: Reads, layout: &VertexLayout) -> Route {
    match (reads.pairs, reads.vertices) {
        (0, 0) => Route::Unread,
        (0, vertices) if vertices == 1 << layout.provoking_vertex => Route::Flat,
        (pairs, 0) if CLASSES.iter().any(|class| pairs & !class == 0) => Route::Interpolated,
        _ => Route::PerVertex,
    }
}

/// Interpolates an input with one of the `pairs` that it is read with. It is one variable, however many those are.
fn sample(b: &mut Builder, port: Port, pairs: Pairs, pair: Barycentric) -> Value {
    let declared = if pairs.is_power_of_two() { pair.at } else { SamplePoint::Center };
    let linear = pair.linear && matches!(port.slot, Slot::Location(_));
    let port = Port { qualifier: Qualifier::Interpolated { linear, at: declared }, ..port };
    // When each sample is shaded, an input with no qualifier may be evaluated anywhere in the pixel.
    let wanders = declared == SamplePoint::Center && b.entry.modes.contains(&Mode::PerSample);
    let place = match pair.at {
        at if at == declared && !wanders => return b.load_port(port, &[]),
        SamplePoint::Centroid => None,
        SamplePoint::Sample => Some(b.load_slot(Slot::SampleId)),
        SamplePoint::Center => Some(b.vector(&[Value::ZERO; 2])),
    };
    let global = b.f.global(Global::Port(port));
    b.inst(Op::LoadPortAt, port.ty, place.as_slice(), global.0)
}
