// dxc -T ps_6_0
// targets: vulkan
// check: OpExecutionMode %main DepthReplacing
// check: OpExecutionMode %main DepthLess
// check: OpExecutionMode %main StencilRefReplacingEXT
// check: BuiltIn FragDepth
// check: BuiltIn FragStencilRefEXT

void main(out float depth : SV_DepthLessEqual, out uint stencil : SV_StencilRef)
{
    depth = 0.25;
    stencil = 3;
}
