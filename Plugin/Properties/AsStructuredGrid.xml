<IntVectorProperty name="AsStructuredGrid" command="SetAsStructuredGrid" number_of_elements="1"
  default_values="0" panel_visibility="advanced">
  <BooleanDomain name="bool"/>
  <Documentation>Store an image or a rectilinear grid with all its points. That takes far more space,
    but lets an image move from step to step.</Documentation>
</IntVectorProperty>
