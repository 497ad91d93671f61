//! The instructions and modes of mesh, geometry and tessellation shaders.

use rdna_recomp_ir::graphics::{Domain, Mode, Spacing, Tessellation};
use rdna_recomp_ir::{Model, Op as Ir, Value};
use rdna_recomp_state::graphics::Primitive;
use spirv::{Capability, ExecutionMode as Execution, Op};

use crate::graphics::leave_if;
use crate::writer::{Typed, Writer};

pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let args = w.f.args(value);
    Some(match w.f.op(value) {
        Ir::EmitVertex => w.effect(Op::EmitVertex, &[]),
        Ir::EndPrimitive => w.effect(Op::EndPrimitive, &[]),
        Ir::ReturnIf => leave_if(w, args[0], Op::Return),
        Ir::SetOutputs => {
            let counts = [w.int(args[0]), w.int(args[1])];
            w.effect(Op::SetMeshOutputsEXT, &counts)
        }
        _ => return None,
    })
}

fn by_primitive(primitive: Primitive, modes: [Execution; 3]) -> Execution {
    modes[primitive as usize - 1]
}

pub fn declare_modes(w: &mut Writer<'_>) {
    use Execution::*;
    let (entry, module) = (&w.f.entry, &mut w.module);
    if entry.model == Model::TessellationControl {
        module.capability(Capability::Tessellation);
        module.mode(OutputVertices, &[1]);
    }
    for &mode in &entry.modes {
        match mode {
            Mode::Emits { input, output, vertices } => {
                module.capability(Capability::Geometry);
                module.mode(by_primitive(input, [InputPoints, InputLines, Triangles]), &[]);
                module.mode(by_primitive(output, [OutputPoints, OutputLineStrip, OutputTriangleStrip]), &[]);
                module.mode(Invocations, &[1]);
                module.mode(OutputVertices, &[vertices]);
            }
            Mode::Mesh { primitive, vertices, primitives } => {
                module.capability(Capability::MeshShadingEXT);
                module.extension("SPV_EXT_mesh_shader");
                module.mode(
                    by_primitive(primitive, [OutputPoints, Execution::OutputLinesEXT, Execution::OutputTrianglesEXT]),
                    &[],
                );
                module.mode(OutputVertices, &[vertices]);
                module.mode(Execution::OutputPrimitivesEXT, &[primitives]);
            }
            Mode::Tessellates(Tessellation { domain, spacing, output, clockwise }) => {
                let domain = match domain {
                    Domain::Isolines => Isolines,
                    Domain::Triangles => Triangles,
                    Domain::Quads => Quads,
                };
                let spacing = match spacing {
                    Spacing::Equal => SpacingEqual,
                    Spacing::FractionalOdd => SpacingFractionalOdd,
                    Spacing::FractionalEven => SpacingFractionalEven,
                };
                let order = if clockwise { VertexOrderCw } else { VertexOrderCcw };
                let points = (output == Primitive::Point).then_some(PointMode);
                module.capability(Capability::Tessellation);
                [domain, spacing, order].into_iter().chain(points).for_each(|mode| module.mode(mode, &[]));
            }
            _ => {}
        }
    }
}
