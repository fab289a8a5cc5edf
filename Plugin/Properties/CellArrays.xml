<StringVectorProperty name="CellArraysInfo" command="GetCellDataArraySelection"
  information_only="1" si_class="vtkSIDataArraySelectionProperty"
  number_of_elements_per_command="2"/>
<StringVectorProperty name="CellArrays" information_property="CellArraysInfo"
  command="GetCellDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
  repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
  element_types="2 0">
  <ArraySelectionDomain name="array_list">
    <RequiredProperties>
      <Property name="CellArraysInfo" function="ArrayList"/>
    </RequiredProperties>
  </ArraySelectionDomain>
  <Documentation>The cell arrays to read. Derived ones are off until they are
    selected.</Documentation>
  <Hints>
    <ArraySelectionWidget icon_type="cell"/>
  </Hints>
</StringVectorProperty>
